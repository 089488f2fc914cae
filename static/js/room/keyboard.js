// The on-screen keyboard. Most browsers lay it over the page, and say only how much is still seen.
import { room } from "../table/page.js";

// More than an address bar, and less than any keyboard.
const LEAST_HEIGHT = 120;

const view = window.visualViewport;
let tallest = { width: 0, height: 0 };

function follow() {
  const height = view.height * view.scale;
  if (innerWidth !== tallest.width || height > tallest.height) tallest = { width: innerWidth, height };
  const isTyping = document.activeElement.matches("[data-js-open] :is(input, textarea)");
  room.toggleAttribute("data-js-typing", isTyping && view.scale < 1.01 && tallest.height - height > LEAST_HEIGHT);
  room.style.setProperty("--seen-top", `${view.offsetTop}px`);
  room.style.setProperty("--seen-high", `${view.height}px`);
}

export function mindTheKeyboard() {
  follow();
  for (const type of ["resize", "scroll"]) view.addEventListener(type, follow);
  // A tap on Send would otherwise take the focus, so that the keyboard went and the button moved.
  room.addEventListener("mousedown", (event) => event.target.matches("#chat-form button") && event.preventDefault());
}
