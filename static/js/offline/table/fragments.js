// A saved table as the room's fragments, each under the id of its element, as games/display/room.py draws them.
import { actionsOf } from "../../tableview/actions.js";
import { adviceOf } from "../../tableview/advice.js";
import { handOf } from "../../tableview/hand.js";
import { promptOf } from "../../tableview/prompt.js";
import { resultOf } from "../../tableview/result.js";
import { seatOf, shortName } from "../../tableview/seats.js";
import { placesRound } from "../../tableview/sight.js";
import { lastTrickOf, trickOf } from "../../tableview/tricks.js";
import { fill } from "./blanks.js";
import { courseOf, lessonOf, SEAT } from "./games.js";
import { handbook } from "./handbook.js";
import { drawn } from "./markup.js";
import { differences, rulesInForce } from "./rules.js";

export function titleOf(table, { tochoo_word: word }) {
  const lesson = lessonOf(table);
  return lesson ? fill(lesson.title, { tochoo: handbook.words.tochoo[word] }) : handbook.words.against_bots;
}

/** `replayUrl` is known once the server has the game. */
export function fragmentsOf(table, sight, replayUrl) {
  const { view } = sight;
  const isLesson = Boolean(lessonOf(table));
  const maySkip = !isLesson && !view.outcome;
  const actions = actionsOf(sight, { isTakeQueued: table.queued_take !== null, mayHaveHints: !isLesson, maySkip });
  const result = !isLesson && resultOf(sight);
  const hand = handOf(sight);
  return {
    ...feltOf(sight),
    hand: drawn("table/hand", hand),
    why: drawn("table/why", hand),
    ...Object.fromEntries(["question", "actions", "onlooker"].map((name) => [name, drawn(`table/${name}`, actions)])),
    coach: drawn("rooms/coach", isLesson ? coachOf(table, sight) : {}),
    "room-name": drawn("rooms/name", { name: titleOf(table, sight.manner), stage: view.outcome ? "finished" : "playing" }),
    people: drawn("rooms/people", { people: peopleAt(table, sight) }),
    result: drawn("table/result", result ? { ...result, order: result.order.map((each) => [each]), replay_url: replayUrl } : {}),
    between: drawn("rooms/between", { code: result && handbook.code }),
    tally: drawn("rooms/tally", { tally: result ? tallyAt(table, sight) : [] }),
    rules: drawn("rooms/rules", {
      how_to_play: howToPlayAt(table.game),
      rules: rulesInForce(sight),
      differences: isLesson ? "" : differences(view.rules, table.game),
      leaving_loses: view.is_playing && !isLesson,
    }),
  };
}

function howToPlayAt(game) {
  const customs = [game.is_anticlockwise && "anticlockwise=1", game.loser_word === "loser" && "loser=1"];
  return `${handbook.how_to_play}?${customs.filter(Boolean).join("&")}`;
}

function feltOf(sight) {
  const anticlockwise = sight.manner.is_anticlockwise;
  const places = placesRound(8, anticlockwise);
  const seats = sight.sitters.map((_, seat) => seatOf(sight, seat));
  return {
    ...Object.fromEntries(places.map((place) => [`seat-${place}`, drawn("table/no_seat", { place })])),
    ...Object.fromEntries(seats.map((seat) => [`seat-${seat.place}`, drawn("table/seat", seat)])),
    direction: drawn("table/direction", { anticlockwise, places }),
    trick: drawn("table/trick", trickOf(sight)),
    status: drawn("table/status", promptOf(sight)),
    "last-trick": drawn("table/last_trick", lastTrickOf(sight)),
  };
}

function coachOf(table, sight) {
  const { lessons } = handbook;
  const lesson = lessonOf(table);
  const number = lessons.indexOf(lesson) + 1;
  const hasMetThePoint = courseOf(table).history.some(({ kind, seat }) => kind === lesson.point && seat === SEAT);
  return {
    ...adviceOf(sight, lesson, hasMetThePoint),
    slug: lesson.slug,
    number,
    total: lessons.length,
    done: !sight.view.is_playing,
    met_the_point: hasMetThePoint,
    next_slug: lessons[number]?.slug,
  };
}

function peopleAt({ tally, game }, { sitters }) {
  return sitters.map((sitter, seat) => ({
    id: seat,
    sitter,
    is_me: seat === SEAT,
    bot: sitter.is_bot && game.level,
    losses: tally?.losses[seat],
    games: tally?.games,
  }));
}

function tallyAt({ tally: { losses, games } }, { sitters }) {
  const rows = sitters.map((sitter, seat) => [sitter, shortName(sitter.name), false, losses[seat], games]);
  return rows.sort((one, other) => one[3] - other[3]);
}
