/** iOS starts sound, speech and a wake lock only inside one of these. A tap on plain text is no click there. */
export function onEachGesture(listener) {
  for (const type of ["touchend", "click", "keydown"]) addEventListener(type, listener, { capture: true, passive: true });
}
