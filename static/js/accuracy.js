// A profile's accuracy fills up as the coach reviews the games that were asked for.
import { follow } from "./news/following.js";
import "./replies.js";
import { announce } from "./table/announcer.js";

const part = document.getElementById("accuracy");
const isWaiting = () => part.hasAttribute("data-waiting");
const refresh = follow(part, "accuracy", { isWanted: () => !document.hidden && isWaiting() });

// A refusal may come after some of the games were taken.
for (const answer of ["done", "refused"]) {
  part.addEventListener(answer, () => {
    part.toggleAttribute("data-waiting", true);
    document.getElementById("accuracy-heading").focus();
    refresh();
  });
}

new MutationObserver(() => {
  const outcome = part.querySelector("[data-outcome]");
  if (outcome && !isWaiting()) announce(outcome.textContent.replace(/\s+/g, " ").trim());
}).observe(part, { attributeFilter: ["data-waiting"] });
