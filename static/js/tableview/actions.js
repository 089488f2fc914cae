// What the viewer may do besides playing a card. One thing is put to them at a time.
import { message, named } from "./sight.js";

export function actionsOf(sight, { isTakeQueued, mayHaveHints, maySkip }) {
  const { view } = sight;
  const forAnOnlooker = maySkip ? { kind: "skip" } : null;
  return {
    choice: view.is_playing ? choiceOf(sight, isTakeQueued) : forAnOnlooker,
    hints: view.is_playing && mayHaveHints,
    remedies: [],
    standing: view.outcome ? [] : standingOf(view),
  };
}

function standingOf({ away, dropped, seat }) {
  if (away.includes(seat)) return [message("result.you_got_away")];
  return dropped.includes(seat) ? [message("standing.dropped")] : [];
}

function choiceOf(sight, isTakeQueued) {
  const { view } = sight;
  const [neighbour] = view.others_in;
  const args = { asked_by: named(sight, view.leader), neighbour: named(sight, neighbour), bhaabi: sight.manner.loser_word };
  const choice = (kind, ...commands) => ({ kind, text: message(`choice.${kind}`, args), commands, neighbour });
  const may = (action) => view.actions.includes(action);
  if (may("give")) return choice("asked");
  if (may("accept")) return choice("offered");
  if (isTakeQueued) return choice("queued");
  // A free take may be pressed during a trick, and is then carried out as it ends.
  if (view.rules.take_cards === "free" && view.others_in.length > 1) return choice("take", "take");
  if (may("ask")) return choice("take", "ask");
  if (may("offer")) return choice("surrender");
  return view.offer_from === view.seat ? { kind: "note", text: message("choice.offer_made") } : null;
}
