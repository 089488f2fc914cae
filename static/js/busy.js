// Written into errors/busy.html. It asks before it loads again, which would restart a screen reader.
const byId = (id) => document.getElementById(id);
const [form] = document.forms;
const knockLater = () => setTimeout(knock, 1000 * byId("busy").dataset.seconds * (1 + Math.random()));

function goOn(event) {
  event?.preventDefault();
  if (form) HTMLFormElement.prototype.submit.call(form);
  else location.reload();
}

async function knock() {
  const asked = !document.hidden && fetch(location.href, { method: "HEAD", headers: { "X-Knock": "1" } });
  if ((await Promise.resolve(asked).catch(() => null))?.status !== 204) return knockLater();
  // A download leaves this page on show.
  byId("trying")?.remove();
  goOn();
}

// eslint-disable-next-line no-restricted-syntax -- It is taken for a newer property of the same name.
byId("offline").hidden = !navigator.serviceWorker?.controller;
byId("again")?.addEventListener("click", goOn);
if (byId("back")) byId("back").addEventListener("click", () => history.back());
else knockLater();
