// What the coach says during a lesson.
import { suitOf } from "../engine/cards.js";
import { message } from "./sight.js";

export function adviceOf({ view, manner }, { slug, point }, hasMetThePoint) {
  const said = (key) => message(`lesson.${key}`, { tochoo: manner.tochoo_word });
  const passedItBy = point === "took_hand" && !hasMetThePoint;
  if (!view.is_playing) return { point: [said("over"), said(passedItBy ? "missed" : `${slug}.moral`)] };
  const tip = view.turn === view.seat && view.phase !== "draw" && said(`tip.${tipFor(view)}`);
  if (hasMetThePoint || (passedItBy && view.others_in.length === 1)) return { point: [said("play_on")], tip };
  return { point: [said(`${slug}.opening`)], tip: !view.actions.includes("ask") && tip };
}

function tipFor({ phase, trick, playable, hand }) {
  if (phase === "lead_drawn") return "drawn";
  if (trick.length && suitOf(playable[0]) !== suitOf(trick[0].card)) return hand.length === 1 ? "last_tochoo" : "tochoo";
  if (hand.length === 1) return "last";
  if (!trick.length) return "lead";
  return playable.length === 1 ? "only" : "follow";
}
