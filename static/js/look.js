// Gives the page a person's theme and cards.

export function showLook({ theme, card_size, four_colours }) {
  const page = document.documentElement;
  Object.assign(page.dataset, { theme, cardSize: card_size });
  page.toggleAttribute("data-four-colours", Boolean(four_colours));
}
