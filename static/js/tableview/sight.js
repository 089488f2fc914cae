// This folder is games/tableview for one person among bots. tests/offline/test_same_table.py holds the two equal.
// A sight is `{view, sitters, dealer, manner, drops}`, and its reader has the view's seat.

const PLACES = {
  3: "s nw ne",
  4: "s w n e",
  5: "s w nw ne e",
  6: "s sw nw n ne se",
  7: "s sw w nw ne e se",
  8: "s sw w nw n ne e se",
};

export function placesRound(seats, isAnticlockwise) {
  const [own, ...others] = PLACES[seats].split(" ");
  return [own, ...(isAnticlockwise ? others.reverse() : others)];
}

export function placeOf({ view, manner }, seat) {
  return placesRound(view.players, manner.is_anticlockwise).at(seat - view.seat);
}

export const named = (sight, seat) => ({ ...sight.sitters[seat], is_you: seat === sight.view.seat });

export const message = (key, args = {}) => ({ key, args });

export function about(sight, seat, key, args = {}) {
  if (seat === sight.view.seat) return message(`${key}.you`, args);
  return message(`${key}.other`, { name: named(sight, seat), ...args });
}
