"""The sentences that open a review. The judgements are given, so that no search runs."""

import pytest

from games.coach import reviews
from games.models import Game, Review, Room
from games.rooms import membership
from tests.support.tables import Party, signed_in

pytestmark = pytest.mark.django_db
HANDS = ("2H 9H 5C", "3H 6C 8C", "4H 7C 9C")
PRAISE = "Well played: no other card was clearly better at any turn."
PLAIN = "No other card was clearly better at any turn that was judged."


def verdict(game, seat, reader, better=None):
    judged = [[turn.move, 0.5, better] for turn in reviews.turns_of(game, seat)]
    fields = {"turns": len(judged), "judged": judged, "due_at": None}
    Review.objects.update_or_create(game=game, seat=seat, defaults=fields)
    page = signed_in(reader).get(f"{game.get_absolute_url()}review/standing/", {"seat": seat})
    assert page.context["standing"].report.verdict in page.text
    return page.context["standing"].report.verdict


def test_a_game_lost_by_timing_out_earns_no_praise():
    party = Party().deal(*HANDS)
    party.move("0 2H, 1 3H, 2 4H")
    party.run_out_of_time()
    game, (asha, _, chand) = party.finish().game, party.users
    assert verdict(game, 2, chand) == f"You lost by running out of time, at move 4. {PLAIN}"
    assert verdict(game, 2, asha) == f"Chand lost by running out of time, at move 4. {PLAIN}"
    assert (verdict(game, 0, asha), verdict(game, 0, chand)) == (PRAISE, PLAIN)


def test_nor_does_leaving_or_surrendering():
    party = Party().deal(*HANDS)
    party.move("0 2H, 1 3H, 2 4H")
    membership.leave(party.id, party.users[2].pk)
    party.move("0 offer, 1 accept")
    game, (asha, _, chand) = party.game, party.users
    assert verdict(game, 2, chand) == f"You lost by dropping out, at move 4. {PLAIN}"
    assert verdict(game, 0, asha) == f"You lost by surrendering, at move 6. {PLAIN}"


def test_a_card_that_a_bot_played_for_someone_is_neither_praised_nor_faulted():
    party = Party(on_timeout="play").deal("2H", "3H", "4H")
    party.run_out_of_time()
    assert verdict(party.finish().game, 0, party.users[0], better=["2H", 0.1, 500]) == (
        "A bot played 1 card for this player, and it is not counted as a mistake. "
        "No card was this player’s own choice."
    )


def test_cards_from_before_playing_on_are_not_the_players_own():
    party = Party().deal("2H 5C", "3H 6C", "4H 7C")
    party.move("0 2H")
    asha = party.users[0]
    signed_in(asha).post(
        f"{party.finish().game.get_absolute_url()}play-on/", {"move": 3, "seat": 2}
    )
    membership.leave(Room.objects.latest("id").pk, asha.pk)
    Party.in_room(Room.objects.latest("id")).finish()
    told = verdict(Game.objects.latest("id"), 2, asha, better=["4H", 0.1, 500])
    assert told == "You lost by dropping out, at move 4. No card was this player’s own choice."
