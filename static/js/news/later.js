// The home page follows its lobby only for a visitor who stays, and never while it is loading.
const whenSettled = (load) => window.addEventListener("load", () => setTimeout(load, 3000));
whenSettled(() => import("./parts.js"));

// Nor does it spend the line on offering offline play, unless the browser has a kit already.
const offerOfflinePlay = () => import("../offline/offering.js").catch(() => {});
if (navigator.serviceWorker) {
  whenSettled(offerOfflinePlay);
  caches.has("getaway-shelf").then((hasKit) => hasKit && offerOfflinePlay(), () => {});
}
