"""Bot accounts, their tokens, and their seats in people's rooms."""

import json
import re
from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest
from django.core import serializers
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import bots
from accounts.deletion import delete_account
from accounts.export import account_data
from accounts.models import BotAccount, User
from games.engine import Action
from games.errors import RefusedError
from games.live import pacing, remote
from games.models import Cause
from games.rooms import hosting, membership
from tests.support.bots import connected_bot
from tests.support.games import with_hidden_cards_shuffled
from tests.support.pages import without_tokens
from tests.support.staff import make_moderator, punish
from tests.support.tables import Party, person, signed_in


def test_a_token_is_shown_once_stored_hashed_and_can_be_replaced_or_revoked(db):
    client = signed_in(owner := person("Asha"))

    def token_in(page):
        return re.search(r'value="(getaway_[\w-]+)"', page.text)[1]

    token = token_in(client.post("/account/bots/", {"name": "ChidiyaBot"}))
    bot = owner.bots.get()
    assert bot.token_hash == bots.hash_of(token)
    assert not bot.user.has_usable_password()
    stored = serializers.serialize("json", [bot, bot.user]) + str(client.session.load())
    assert token not in stored + client.get("/account/bots/").text
    assert bot.token_hash not in str(account_data(owner))
    newer = token_in(client.post(f"/account/bots/{bot.pk}/", {"do": "token"}))
    assert owner.bots.get().token_hash == bots.hash_of(newer) != bot.token_hash
    client.post(f"/account/bots/{bot.pk}/", {"do": "revoke"})
    assert owner.bots.get().token_hash == ""
    assert "This is a bot, run by" in client.get("/players/ChidiyaBot/").text
    client.post(f"/account/bots/{bot.pk}/", {"do": "delete"})
    assert not User.objects.filter(username="ChidiyaBot").exists()


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("asha", "has that name"),
        ("AdminBot", "staff"),
        ("x" * 25, "at most 24"),
        ("Expert", "belongs"),
    ],
)
def test_a_bots_name_is_checked_as_a_persons_is(db, name, cause):
    assert cause in signed_in(person("Asha")).post("/account/bots/", {"name": name}).text
    assert not BotAccount.objects.exists()


def test_five_bots_at_most(db):
    client = signed_in(person("Asha"))
    pages = [client.post("/account/bots/", {"name": f"Chidiya {n}"}).text for n in "abcdef"]
    assert BotAccount.objects.count() == 5
    assert "at most 5 bots" in pages[-1]


def with_bot(**settings):
    party = Party("Asha Bilal", **{"turn_seconds": 0} | settings)
    bot = connected_bot(party.users[0])
    hosting.invite_bot(party.id, party.host, "chidiya")
    return party, bot


def test_who_may_invite_a_bot(sent):
    party, bot = Party("Asha"), connected_bot(person("Omar"))

    def refusal(name="Chidiya"):
        with pytest.raises(RefusedError) as refused:
            hosting.invite_bot(party.id, party.host, name)
        return str(refused.value)

    assert "No bot account" in refusal("Omar")
    assert "Only its owner" in refusal()
    BotAccount.objects.update(is_open=True, seen_at=None)
    assert "not connected" in refusal()
    BotAccount.objects.update(seen_at=timezone.now())
    hosting.invite_bot(party.id, party.host, "Chidiya")
    assert "already here" in refusal()
    punish(make_moderator("Meher"), bot.owner, "suspension")
    assert "No bot account" in refusal()


def test_it_is_shown_as_a_bot_never_hosts_and_leaves_with_the_last_person(sent):
    party, _ = with_bot()
    assert re.search(
        r"Chidiya</bdi> <small class=\"tag\">bot", party.start().seen_by(1)["html"]["people"]
    )
    assert 'id="hint"' not in party.seen_by(0)["html"]["actions"]
    membership.leave(party.id, party.host)
    assert party.table.host.name == "Bilal"
    membership.leave(party.id, party.users[1].pk)
    assert party.table.room.closed_at
    assert party.game.finished_at
    assert not party.table.members


def test_a_turn_holds_no_hidden_card_and_only_legal_moves(sent):
    party, bot = with_bot(show_counts=False)
    party.deal("QH 5C 9S", "2H 6C 8S", "3H KH 7C").move("0 QH, 1 2H")
    ((_, deal),) = remote.turns_of(bot.pk)
    turn = remote.turn_message(deal, 1)
    assert turn["legal"] == [{"do": "play", "card": "3H"}, {"do": "play", "card": "KH"}]
    other = with_hidden_cards_shuffled(deal.state, 2, Random(0), keep_counts=False)
    again = remote.turn_message(replace(deal, state=other), 1)
    assert again | {"seconds": 0} == turn | {"seconds": 0}
    to_the_bot = json.dumps([turn, *(message for name, message in sent if name == "Chidiya")])
    assert not re.search("5C|9S|6C|8S", without_tokens(to_the_bot))


def test_a_stale_move_costs_nothing_and_an_illegal_one_forfeits(sent):
    party, bot = with_bot()
    key = party.deal("QH 5C", "2H 6C", "3H 7C").game.key
    assert remote.submit(bot.pk, key, 0, Action.PLAY, "3H") == "stale"
    party.move("0 QH, 1 2H")
    assert remote.submit(bot.pk, key, 1, Action.PLAY, "3H") == "stale"
    with CaptureQueriesContext(connection) as queries:
        assert remote.submit(bot.pk, key, 2, Action.PLAY, "7C") == "illegal"
    assert sum("UPDATE games_room" in query["sql"] for query in queries) == 1
    assert party.state.dropped == (2,)


@pytest.mark.parametrize("script", ["1 2H", "1 ask"])
def test_a_silent_bot_forfeits_whatever_the_rooms_clock_and_is_not_dealt_in_again(sent, script):
    party, _ = with_bot(on_timeout="play")
    party.deal("QH 5C", "2H 6C", "3H 7C", leader=1).move(script)
    allowed = party.game.deadline - party.game.resumes_at
    assert allowed < timedelta(seconds=pacing.REMOTE_SECONDS + 3)
    party.run_out_of_time()
    assert party.game.moves.last().cause == Cause.TIMEOUT
    assert party.finish().state.dropped == (2,)
    hosting.add_bot(party.id, party.host, "steady")
    assert "Chidiya" not in [player.name for player in party.start().game.players.all()]


def test_a_surrender_is_accepted_for_it(sent):
    party, _ = with_bot()
    party.deal("AH 2C", "4C", "2H 3C", leader=1).move("1 4C")
    remote.submit(party.table.members[2].user_id, party.game.key, 1, Action.PLAY, "3C")
    party.move("0 2C, 0 offer")
    party.let_the_server_move()
    assert party.state.outcome.bhaabi == 0


def test_deleting_the_owner_takes_the_bot_out_of_its_game(sent):
    party = Party("Asha Bilal")
    bot = connected_bot(person("Omar"), is_open=True)
    hosting.invite_bot(party.id, party.host, "Chidiya")
    party.start()
    delete_account(bot.owner)
    assert party.game.players.get(seat=2).leaving
    assert not BotAccount.objects.exists()
