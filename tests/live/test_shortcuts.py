"""The quick ways through a move must give what the plain way would."""

from random import Random

import pytest

from accounts.models import User
from games.engine import Action, Phase, view_for
from games.errors import RefusedError
from games.live import overdue, play, remembered
from games.moderation.renaming import rename
from games.rooms import membership
from games.rooms.adoption import adopt_guest_history
from tests.support.tables import Party, signed_in


@pytest.mark.parametrize("rules", [{"take_cards": "ask"}, {"take_cards": "free", "hide_ace": True}])
def test_partial_updates_add_up_to_the_whole_page(sent, rules):
    party, rng = Party(bots=1, **rules), Random(0)
    party.arrive("Watcher", only_watching=True)
    pages, partial = {}, 0
    party.start()
    while True:
        for name, message in sent:
            if update := message.get("update"):
                pages.setdefault(name, {}).update(update["html"])
                partial += "people" not in update["html"]
        sent.clear()
        for index, user in enumerate(party.users):
            assert pages[user.name] == party.seen_by(index)["html"]
        game, state = party.game, party.state
        if state.outcome:
            break
        if game.wake_at:
            overdue.make_due_move(game.pk, game.seq)
            continue
        view = view_for(state, state.turn)
        others = sorted(view.actions & {Action.ASK, Action.REFUSE, Action.OFFER})
        other = others and (state.phase is Phase.ANSWER or rng.random() < 0.03)
        party.move(f"{state.turn} {others[0] if other else rng.choice(view.playable)}")
    assert partial


def test_a_remembered_table_saves_the_reads_until_anything_else_changes(
    sent, django_assert_max_num_queries
):
    party = Party().deal("QH 5C 9S", "2H 6C 3S", "KH 7C 4S")
    party.move("0 QH")
    key, bilal = party.game.key, party.users[1].pk
    # The lock, the move and the game, inside a savepoint.
    with django_assert_max_num_queries(5):
        play.submit_move(party.id, bilal, key, 1, Action.PLAY, ("2H",))
    membership.leave(party.id, party.users[2].pk)
    with pytest.raises(RefusedError, match="not in this room"):
        party.move("2 KH")
    assert party.id not in remembered._tables


def test_a_setting_saved_elsewhere_reaches_a_remembered_table(sent):
    party = Party().deal("QH 5C 9S", "2H 6C 3S", "KD 7C 4S")
    party.move("0 QH")
    client = signed_in(party.users[0])
    form = client.get("/settings/").context["form"]
    values = {name: form[name].value() for name in form.fields if form[name].value()}
    assert client.post("/settings/", values | {"tochoo_word": "thulla"}).status_code == 302
    party.move("1 2H, 2 KD")
    assert "thulla" in str(
        [message for name, message in sent if name == "Asha"][-1]["update"]["say"]
    )


def test_signing_in_during_a_game_reaches_a_remembered_table(sent):
    party = Party().deal("QH 5C 9S", "2H 6C 3S", "KH 7C 4S")
    party.move("0 QH")
    adopt_guest_history(party.users[1], account := User.objects.create_user("Account"))
    play.submit_move(party.id, account.pk, party.game.key, 1, Action.PLAY, ("2H",))
    assert party.game.seq == 2


def test_renaming_someone_who_has_left_reaches_a_remembered_table(sent):
    party = Party("Asha Bilal Chand Rude").deal("QH 5C", "2H 6C", "KH 7C", "3H 8C")
    membership.leave(party.id, party.users[3].pk)
    party.move("0 QH")
    rename(party.users[3], "Clean")
    sent.clear()
    party.move("1 2H, 2 KH")
    assert ("Rude" in str(sent), "Clean" in str(sent)) == (False, True)
