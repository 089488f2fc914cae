// A worker's timer keeps time in a hidden tab, where the page's own may fire once a minute.
setInterval(() => postMessage(null), 1000);
