// Notices what has changed inside the sheets, where nobody may be looking.
import { markUnread } from "./drawers.js";
import { showNotice } from "./notices.js";

const textsOf = (selector) => [...document.querySelectorAll(selector)].map((each) => each.textContent);
// A call to the table is news under People too.
const idsOfPeople = () => [...document.querySelectorAll("#people > :not([data-bot]), .gathering")].map(({ id }) => id);
const rulesInForce = () => textsOf("#rules dd").join();

let [people, rules, notes] = [null, null, []];

export function markWhatIsNew() {
  people ??= idsOfPeople();
  rules ??= rulesInForce();
  const notesNow = textsOf("#folk .note:not(#staff-pause)");
  const newNotes = notesNow.filter((text) => !notes.includes(text));
  if (newNotes.length) showNotice(newNotes.join(" "));
  if (newNotes.length || idsOfPeople().some((id) => !people.includes(id))) markUnread("folk");
  if (rulesInForce() !== rules) markUnread("more");
  [people, rules, notes] = [idsOfPeople(), rulesInForce(), notesNow];
}
