// Whose turn it is, and what they have to do.
import { suitOf } from "../engine/cards.js";
import { fateOfTrick, happening } from "./happenings.js";
import { about, message, named, placeOf } from "./sight.js";

export function promptOf(sight) {
  const { view } = sight;
  return {
    says: [whoseTurn(sight)],
    before: before(sight),
    turn: view.outcome ? "" : placeOf(sight, view.turn),
    is_mine: view.is_playing && view.turn === view.seat,
  };
}

function before(sight) {
  const { winning, first_trick: isFirst, last_trick: last } = sight.view;
  if (winning) return about(sight, winning.seat, isFirst ? "winning.safe" : "winning");
  return last && fateOfTrick(sight, last);
}

export function whoseTurn(sight) {
  const { view } = sight;
  if (view.outcome) return happening(sight, { kind: "lost", seat: view.outcome.bhaabi });
  if (view.phase === "draw") return happening(sight, { kind: "has_power", seat: view.turn });
  if (view.turn === view.seat) return myTurn(sight);
  const withACard = view.trick.length ? "play" : "lead";
  return message(`their_turn.${view.phase === "answer" ? "answer" : withACard}`, { name: named(sight, view.turn) });
}

function myTurn({ view, manner: { tochoo_word: tochoo } }) {
  if (view.phase === "answer") return message("your_turn.answer");
  const [card] = view.playable;
  if (!view.trick.length) {
    const isShootOut = view.phase === "lead_drawn" && view.rules.shoot_out && view.others_in.length === 1;
    if (isShootOut) return message("your_turn.shoot_out", { card, tochoo });
    return view.playable.length === 1 ? message("your_turn.lead_card", { card }) : message("your_turn.lead");
  }
  const suit = suitOf(view.trick[0].card);
  if (view.playable.every((each) => suitOf(each) === suit)) return message("your_turn.follow", { suit });
  if (view.why_not_playable === "first_trick_highest") return message("your_turn.highest", { suit });
  return view.first_trick ? message("your_turn.play") : message("your_turn.tochoo", { suit, tochoo });
}
