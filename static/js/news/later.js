// The home page follows its lobby only for a visitor who stays, and never while it is loading.
window.addEventListener("load", () => setTimeout(() => import("./parts.js"), 3000));
