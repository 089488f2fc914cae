from html import unescape

import pytest
from django.utils.html import strip_tags

from games import engine
from games.bots import POLICIES, choose_move
from games.display.lessons import LESSONS
from games.engine import Action, Happened, Move, Phase
from games.rooms import opening
from tests.support.tables import Party, person, signed_in


def every_line_of_play(state, history=()):
    """The events of each way that the learner's own cards, and the draw, could go."""
    if not state.is_in(0) or state.outcome:
        yield state, {(event.kind, event.seat) for event in history}
        return
    view = engine.view_for(state, state.turn)
    if state.phase is Phase.DRAW:
        moves = [Move(state.turn, Action.DRAW, (card,)) for card in state.drawable]
    elif Action.ASK in view.actions and state.turn == 0:
        moves = [Move(0, Action.ASK)]
    elif state.turn == 0:
        moves = [Move(0, Action.PLAY, (card,)) for card in view.playable]
    else:
        moves = [choose_move(POLICIES["baseline"], view, history, None)]
    for move in moves:
        following, events = engine.apply(state, move)
        yield from every_line_of_play(following, (*history, *events))


@pytest.mark.parametrize(
    ("slug", "point"),
    [
        ("follow-suit", Happened.PLAYED),
        ("tochoo", Happened.TOCHOO),
        ("power", Happened.DREW),
        ("take-cards", Happened.TOOK_HAND),
    ],
)
def test_whatever_the_learner_plays_they_meet_the_point_and_get_away(slug, point):
    for state, happened in every_line_of_play(engine.start(LESSONS[slug].setup)):
        assert (point, 0) in happened
        assert 0 in state.away


@pytest.mark.django_db
def test_a_lesson_is_private_and_starting_another_closes_it(client):
    learner = signed_in(person("Asha"))
    first = learner.post("/how-to-play/tochoo/").url
    assert client.get(first).status_code == 403
    assert "Lesson 3 of 4" in learner.post("/how-to-play/power/", follow=True).text
    back = learner.get(first)
    assert (back.status_code, "closed" in back.text) == (200, False)
    assert 'action="/how-to-play/tochoo/"' in back.text
    assert "Return to “The power”" in back.text
    assert "This room is closed." in client.get(first).text
    assert learner.post("/how-to-play/cheating/").status_code == 404


def coached(sent, slug, *moves):
    """What the coach shows at each of the learner's turns and at the end, and all that is said."""
    party, shown = Party.in_room(opening.open_lesson(slug, person("Asha"))), []
    for move in [*moves, None]:
        party.let_the_server_move()
        shown.append(" ".join(unescape(strip_tags(party.seen_by(0)["html"]["coach"])).split()))
        if move:
            party.move(f"0 {party.state.hands[0][0] if move == 'drawn' else move}")
    return shown, [message["update"] for _, message in sent if "update" in message]


@pytest.mark.django_db
def test_advice_fits_the_hand_and_an_instruction_goes_once_it_is_followed(sent):
    (first, lead, last, end), _ = coached(sent, "follow-suit", "KH", "2C", "4H")
    assert "You must follow" in first
    assert "Play any card of the suit led." in first
    assert ("You must follow" in lead, "A low one is safest." in lead) == (False, True)
    assert "last card" in last
    assert "The lesson is over. When everyone follows" in end


@pytest.mark.django_db
def test_a_last_card_is_not_called_low_and_a_drawn_card_is_not_asked_for(sent):
    (_, last, drawn, _), _ = coached(sent, "power", "KC", "AH", "drawn")
    assert ("Play your last card." in last, "safest" in last) == (True, False)
    assert ("you drew" in drawn, "Try it" in drawn) == (True, False)


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("moves", "closing"),
    [
        ("QH ask 2S QH KH 3C", "Taking a hand lets that player get away"),
        ("QH QH 2S QH KH 3C", "You did not use Take Cards"),
    ],
)
def test_take_cards_is_asked_for_while_it_can_be_used_and_praised_if_it_was(sent, moves, closing):
    shown, _ = coached(sent, "take-cards", *moves.split())
    assert ["Choose Take Cards" in text for text in shown] == [True] * 2 + [False] * 5
    assert f"The lesson is over. {closing}" in shown[-1]


@pytest.mark.django_db
def test_nothing_is_said_or_sounded_after_the_closing_advice(sent):
    _, updates = coached(sent, "tochoo", "AS", "3D")
    lines = [line for update in updates for line in update["say"]]
    assert [text for text, detail in lines if detail <= 3][-1] == "You get away!"
    assert lines[-1][0].endswith("is the Bhaabi.")
    assert "away" in [update["cues"] for update in updates if update["cues"]][-1]
    assert not any("end" in update["cues"] for update in updates)
