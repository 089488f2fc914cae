// Steps through the rules page's examples. games/guide/examples.py makes the steps.
const make = (tag, className, ...children) => {
  const element = Object.assign(document.createElement(tag), className && { className });
  element.append(...children);
  return element;
};

function cardOf([rank, suit]) {
  return make("i", `card ${suit}${"JQK".includes(rank) ? " court" : ""}`, make("b", "", rank.replace("T", "10")));
}

function drawSeat(holder, { hand, played, is_highest: isHighest, fate, in_words: inWords }) {
  holder.querySelector("em").textContent = fate;
  holder.querySelector(".sr").textContent = inWords;
  holder.querySelector(".held").replaceChildren(...hand.map((card) => make("span", "", cardOf(card))));
  const laid = holder.querySelector(".laid");
  laid.replaceChildren(...(played ? [cardOf(played)] : []));
  laid.classList.toggle("top", isHighest);
}

for (const example of document.querySelectorAll(".example")) {
  const steps = JSON.parse(example.querySelector("script").textContent);
  const told = example.querySelector(".told");
  const [back, count, next] = example.querySelector(".stepper").children;
  const [opening, onward, last] = [told.textContent, next.textContent, steps.length - 1];
  let shown = 0;

  function show(number) {
    shown = number;
    example.querySelectorAll(".holder").forEach((holder, seat) => drawSeat(holder, steps[shown].seats[seat]));
    told.textContent = steps[shown].text || opening;
    count.textContent = `${shown} / ${last}`;
    back.setAttribute("aria-disabled", shown === 0);
    next.textContent = shown === last ? next.dataset.again : onward;
  }

  back.addEventListener("click", () => shown && show(shown - 1));
  next.addEventListener("click", () => show(shown === last ? 0 : shown + 1));
}
