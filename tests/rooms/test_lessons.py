import pytest

from games import engine
from games.bots import POLICIES, choose_move
from games.display.lessons import LESSONS
from games.engine import Action, Happened, Move, Phase
from tests.support.tables import person, signed_in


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
    assert learner.get(first).status_code == 410
    assert learner.post("/how-to-play/cheating/").status_code == 404
