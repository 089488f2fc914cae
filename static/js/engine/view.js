// What one seat may know: the fields and properties of SeatView in games/engine/view.py.

import { legalActions, playableCards, refusalOfAction } from "./legality.js";
import { clockwiseFrom, isIn, winningPlay, yetToPlay } from "./state.js";

const PUBLIC = "rules phase turn leader first_trick trick lead_was_drawn last_trick away dropped draws offer_from outcome".split(" ");

/** `seat` is null for a spectator. `actions` is a list. */
export function viewFor(state, seat, { showCounts = false } = {}) {
  const isPlaying = isIn(state, seat) && state.phase !== "over";
  const refusal = isPlaying ? refusalOfAction(state, seat, "play") : null;
  const [playable, whyNot] = isPlaying && !refusal ? playableCards(state) : [[], refusal];
  const others = isPlaying ? clockwiseFrom(state, seat) : [];
  const view = {
    seat,
    players: state.hands.length,
    hand: isPlaying ? state.hands[seat] : [],
    playable,
    why_not_playable: whyNot,
    actions: isPlaying ? legalActions(state, seat) : [],
    others_in: others,
    counts: showCounts ? state.hands.map((hand) => hand.length) : null,
    winning: state.trick.length ? winningPlay(state.trick, state.first_trick) : null,
    is_playing: isPlaying,
    yet_to_play: yetToPlay(others, state.trick),
  };
  for (const field of PUBLIC) view[field] = state[field];
  return view;
}
