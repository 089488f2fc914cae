// Keeps the line about a mail true until it has been sent, or has failed.
const EVERY_MS = 2000;
const status = document.getElementById("mail-status");

async function follow() {
  const url = status.querySelector("[data-again]")?.dataset.again;
  if (!url) return;
  try {
    const reply = await fetch(url, { headers: { "HX-Request": "true" } });
    const news = new DOMParser().parseFromString(await reply.text(), "text/html").body;
    // A screen reader would say the line again each time that it was replaced.
    const hasChanged = news.textContent.trim() !== status.textContent.trim();
    if (reply.ok && hasChanged) status.replaceChildren(...news.childNodes);
  } catch {
    // The line is down, and the next try may find it back.
  }
  setTimeout(follow, EVERY_MS);
}

setTimeout(follow, EVERY_MS);
