// The bell starts to listen only for a reader who stays, and never while the page is loading.
window.addEventListener("load", () => setTimeout(() => import("./personal.js").catch(() => {}), 3000));
