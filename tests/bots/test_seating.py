"""An outside bot plays only under rules that it says it knows."""

import json

import pytest

from accounts.models import BotAccount
from games.engine import OPTIONS
from games.errors import RefusedError
from games.live import remote
from games.rooms import hosting
from tests.support.bots import connected_bot
from tests.support.tables import Party

HOUSE_RULES = [
    pytest.param({name: setting}, value.clause, id=name)
    for name, option in OPTIONS.items()
    for setting, value in option.values.items()
    if value.format > 1
]


def with_bot(known_format, **rules):
    party = Party("Asha Bilal", **rules)
    bot = connected_bot(party.users[0], format=known_format)
    hosting.invite_bot(party.id, party.host, "Chidiya")
    return party, bot


def turn_for(party, bot):
    party.deal("QH 5C", "2H 6C", "3H 7C", leader=2)
    return remote.turn_message(party.table.deal, bot.format)


@pytest.mark.parametrize(("rule", "clause"), HOUSE_RULES)
def test_an_older_bot_cannot_be_invited(sent, rule, clause):
    with pytest.raises(RefusedError, match=f"Chidiya was not written .* {clause}. Change"):
        with_bot(1, **rule)


@pytest.mark.parametrize(("rule", "clause"), HOUSE_RULES)
def test_the_rules_cannot_change_under_an_older_bot(sent, rule, clause):
    party, bot = with_bot(1)
    before = party.table.room.rules
    with pytest.raises(RefusedError, match=f"Chidiya was not written .* {clause}. Remove"):
        hosting.change_settings(party.id, party.host, rule)
    assert party.table.room.rules == before
    hosting.remove(party.id, party.host, party.table.member(bot.pk).pk)
    hosting.change_settings(party.id, party.host, rule)
    assert party.table.room.rules.format == 2


def test_an_older_bot_stays_through_any_change_that_it_knows(sent):
    party, _ = with_bot(1)
    changes = {"power": "always", "take_cards": "free", "hide_ace": True}
    hosting.change_settings(party.id, party.host, changes)
    assert party.start().game.players.count() == 3


def test_a_bot_that_came_back_as_an_older_program_is_not_dealt_in(sent):
    party, bot = with_bot(2, shoot_out=True)
    BotAccount.objects.update(format=1)
    with pytest.raises(RefusedError, match="Chidiya was not written"):
        party.start()
    hosting.change_settings(party.id, party.host, {"name": "Nani’s"})
    BotAccount.objects.update(format=2)
    assert party.start().game.players.filter(user=bot.user).exists()


@pytest.mark.parametrize("rule", [{}, *(param.values[0] for param in HOUSE_RULES)])
def test_a_newer_bot_is_told_every_rule(sent, rule):
    told = turn_for(*with_bot(2, **rule))["view"]["rules"]
    assert (told.keys(), told | rule) == (OPTIONS.keys(), told)


def test_an_older_bots_turn_is_the_released_one_byte_for_byte(sent):
    turn = turn_for(*with_bot(1)) | {"game": "key", "seconds": 10}
    assert json.dumps(turn, separators=(",", ":")) == (
        '{"type":"turn","game":"key","seq":0,"seconds":10,'
        '"legal":[{"do":"play","card":"3H"},{"do":"play","card":"7C"},{"do":"ask"}],'
        '"view":{"seat":2,"players":3,"hand":["3H","7C"],"counts":[2,2,2],"others_in":[0,1],'
        '"leader":2,"first_trick":false,"away":[],"dropped":[],"draws":[0,0,0],'
        '"rules":{"power":"last_two","take_cards":"ask","hide_ace":false},"trick":[]},'
        '"history":[]}'
    )
