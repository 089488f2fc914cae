// Follows each part of the page that names a subject, for as long as it does and can be seen.
import { follow } from "./following.js";

for (const part of document.querySelectorAll("[data-subject]")) {
  follow(part, part.dataset.subject, { isWanted: () => !document.hidden && "subject" in part.dataset });
}
