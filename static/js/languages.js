// Sends a choice of language. The rest is fetched only by someone who makes one.
import { fetchPatiently } from "./patience.js";

const staying = () => import("./staying.js");

// Ahead of posts.js, which would take a second choice for a second tap.
document.addEventListener("submit", async (event) => {
  if (!event.target.matches("[data-stays]") || !event.submitter) return;
  event.preventDefault();
  const body = new URLSearchParams([[event.submitter.name, event.submitter.value]]);
  try {
    const [{ ok, headers }, { showAgain }] = await Promise.all([fetchPatiently("", { method: "POST", body, headers: { "HX-Request": "true" } }), staying()]);
    if (ok) return await showAgain(headers.get("Content-Location"));
  } catch {
    // It is told below.
  }
  const unsent = document.getElementById("unsent");
  unsent.setAttribute("role", "alert");
  unsent.textContent = unsent.dataset.text;
}, true);

try {
  if (sessionStorage.typed) staying().then(({ carryOn }) => carryOn());
} catch {
  // This browser keeps nothing.
}
