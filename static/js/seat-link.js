// A personal link's secret follows the #, so no log, Referer or chat app's preview is ever sent it.
const [token, offer, unsent] = ["token", "offer", "unsent"].map((id) => document.getElementById(id));

async function look() {
  token.value = location.hash.slice(1);
  unsent.textContent = "";
  offer.replaceChildren();
  const values = Object.fromEntries(new FormData(token.form));
  // The form's key is for the post that moves the seat.
  delete values.post_key;
  await htmx.ajax("POST", offer.dataset.url, { target: offer, source: document.body, values });
  if (offer.firstElementChild) return;
  unsent.setAttribute("role", "alert");
  unsent.textContent = unsent.dataset.text;
  addEventListener("online", look, { once: true });
}

// htmx would put the whole address, with its secret, in a header that a proxy may log.
document.addEventListener("htmx:config:request", ({ detail }) => delete detail.ctx.request.headers["HX-Current-URL"]);
addEventListener("hashchange", look);
look();
