// The Copy button of an account's page, which says so beside itself.
import { listenToSharing } from "../sharing.js";

const copied = document.getElementById("copied");
listenToSharing(() => (copied.textContent = copied.dataset.text));
