"""Reviews whose judgements are given, so that no search runs."""

from games.bots.judgement import Comparison, Judgement
from games.coach import reviews
from games.engine import view_for
from tests.support.tables import Party

HANDS = ("9H 2C 3C", "3H 4H 6H QH 5C", "AD 6C 7C", "8C 9C 5H")
UP_TO_THE_SLIP = "0 9H, 1 4H, 2 AD, 0 4H"
SLIP = Judgement(
    0.6, Comparison("3H", 0.2, 3000), {"3H": 0.2, "6H": 0.22, "QH": 0.6}, {"3H": ["3H", "6C"]}
)


def game_with_a_slip(names="Asha Bilal Chand Dua"):
    """At move 5 the second player's Queen goes on top, before someone who has no hearts."""
    party = Party(names, take_cards="off").deal(*HANDS)
    party.move(f"{UP_TO_THE_SLIP}, 1 QH")
    return party.finish()


def judge_as_given(monkeypatch, slip=SLIP):
    """Only the first card and the slip matter."""

    def call(_name, state, history, played, *_rest, **_limits):
        playable = view_for(state, state.turn).playable
        if set(playable) == set(slip.risks) and played == "QH":
            return slip
        spread = 0.1 * (len(history) == 1)
        return Judgement(0.3, None, dict.fromkeys(playable, 0.3 + spread) | {played: 0.3}, {})

    monkeypatch.setattr(reviews.helper.PATIENT, "call", call)


def review(party, seat=1):
    reviews.request(party.game, seat)
    reviews.work_through_due()
    return party.game.reviews.get(seat=seat)
