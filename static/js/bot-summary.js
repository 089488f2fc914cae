// Keeps the line under Play against bots true to what has been chosen.

export function summarise() {
  for (const words of document.querySelectorAll("[data-tells]")) {
    const chosen = document.querySelector(`#bot-table [name=${words.dataset.tells}]:checked`);
    if (chosen) words.textContent = chosen.dataset.words ?? chosen.labels[0].textContent.trim();
  }
}

// On the window, so that it comes after presets.js has set the rest.
window.addEventListener("change", summarise);
summarise();
