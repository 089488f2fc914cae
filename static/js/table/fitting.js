// What container units would tell the style sheets, for Chrome before 105.

/** A felt inside `.fitted` sizes its cards and its text by the box that it is given. */
export function fitFelt() {
  const felt = document.querySelector(".felt");
  new ResizeObserver(() => {
    felt.style.setProperty("--wide", `${felt.offsetWidth}px`);
    felt.style.setProperty("--high", `${felt.offsetHeight}px`);
  }).observe(felt);
}
