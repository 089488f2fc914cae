// The home page follows its lobby only for a visitor who stays, and never while it is loading.
const whenSettled = (load) => window.addEventListener("load", () => setTimeout(load, 3000));
whenSettled(() => import("./parts.js"));

// Nor has a first visit any offline play to offer until then.
const offerOfflinePlay = () => import("../offline/offering.js").catch(() => {});
if (navigator.serviceWorker?.controller) offerOfflinePlay();
else if (navigator.serviceWorker) whenSettled(offerOfflinePlay);
