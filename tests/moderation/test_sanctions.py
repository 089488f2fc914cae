from datetime import timedelta

import pytest
import time_machine
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from accounts.models import Sanction, User
from games.errors import RefusedError
from games.models import Ticket
from games.moderation import sanctions
from games.ranked import queue
from games.rooms import chat, membership
from tests.support.accounts import sign_in
from tests.support.client import PASSWORD
from tests.support.events import Evening, someone
from tests.support.staff import as_guest, guest, make_moderator, punish
from tests.support.tables import Party, signed_in


def test_a_chat_timeout_gives_its_reason_and_expires(mod):
    party = Party()
    punish(mod, party.users[1], "chat", hours=1)
    with pytest.raises(RefusedError, match=r"ends in 59.minutes.*Rude to others"):
        chat.say(party.id, party.users[1].pk, "👏")
    with time_machine.travel(timezone.now() + timedelta(minutes=61)):
        chat.say(party.id, party.users[1].pk, "sorry")


@pytest.mark.parametrize("kind", ["ranked", "cheat", "suspension"])
def test_a_ban_takes_someone_out_of_the_queue_until_it_is_undone(mod, kind):
    asha = someone("Asha")
    queue.join(asha, 20)
    ban = punish(mod, asha, kind, hours=0)
    with pytest.raises(RefusedError, match=r"may not play ranked.*Rude to others"):
        queue.join(asha, 20)
    assert not Ticket.objects.exists()
    sanctions.lift(mod, ban, "A mistake")
    queue.join(asha, 20)


def test_a_suspension_closes_tables_and_leaves_only_the_appeal(mod, sent):
    party, evening = Party("Asha P01 Chand").start(), Evening(4, venue="online")
    client = signed_in(party.users[1])
    ban = punish(mod, party.users[1], "suspension")
    assert ("P01", {"type": "room.departed"}) in sent
    assert evening.entry("P01").status == "out"
    for response in (
        client.get("/"),
        client.post("/play/bots/"),
        client.post(f"/r/{party.room.code}/"),
    ):
        assert response.url == "/account/notices/"
    assert "Rude to others" in client.get("/account/notices/").text
    appeal = f"/account/notices/{ban.pk}/appeal/"
    assert [client.post(appeal, {"text": "Sorry"}).status_code for _ in range(2)] == [204, 409]
    assert "Sorry" in signed_in(mod).get("/mod/").text
    other = make_moderator("Omar")
    with pytest.raises(RefusedError, match="You gave this sanction"):
        sanctions.uphold(mod, ban, "It stands")
    sanctions.uphold(other, ban, "It stands")
    assert "It stands" in client.get("/account/notices/").text
    sanctions.lift(mod, ban, "Served enough")
    assert client.get("/").status_code == 200


def test_a_forced_rename_reaches_every_copy_and_can_be_undone(mod):
    party, evening = Party("P01 Bilal Chand").start().finish(), Evening(4, venue="online")
    rename = punish(mod, party.users[0], "rename")
    reader = signed_in(party.users[1])
    for url in (
        party.room.get_absolute_url(),
        party.game.get_absolute_url(),
        f"{evening.url}players/",
    ):
        page = reader.get(url).text
        assert ("P01" in page, rename.given_name in page) == (False, True)
    assert Client().post("/accounts/login/", {"login": "P01", "password": PASSWORD}).url == "/"
    with pytest.raises(RefusedError, match="withdrawn that name"):
        sanctions.choose_name(party.users[0], "pO1")
    sanctions.lift(mod, rename, "A mistake")
    assert "P01" in reader.get(party.game.get_absolute_url()).text


def test_someone_renamed_chooses_a_name_once(mod):
    asha = someone("Asha")
    punish(mod, asha, "rename")
    sanctions.choose_name(asha, "Asha Rani")
    with pytest.raises(RefusedError, match="not changed by a moderator"):
        sanctions.choose_name(asha, "Asha Two")
    assert Client().get("/players/asha rani/").status_code == 200


def test_a_guests_sanction_bites_and_follows_them_into_an_account(mod):
    party, gul = Party(), guest()
    membership.join(party.id, gul)
    punish(mod, gul, "chat")
    data = {"username": "Gulnaz", "email": "gul@example.org", "password1": PASSWORD}
    as_guest(gul).post("/accounts/signup/", data)
    account = User.objects.get(username="Gulnaz")
    assert Sanction.objects.get().user == account
    with pytest.raises(RefusedError, match="chat timeout"):
        chat.say(party.id, account.pk, "hello")
    assert "Gul" in signed_in(mod).get("/mod/log/").text


def test_a_suspended_guest_cannot_sign_up_to_escape(mod):
    punish(mod, gul := guest(), "suspension")
    assert as_guest(gul).get("/accounts/signup/").url == "/account/notices/"


def test_signing_out_or_a_new_password_tells_open_sockets_without_waiting_for_a_roll_call(sent):
    party, new = Party(), "another long walk"
    signed_in(party.users[0]).post("/accounts/logout/")
    change = {"oldpassword": PASSWORD, "password1": new, "password2": new}
    signed_in(party.users[1]).post("/accounts/password/change/", change)
    assert [name for name, m in sent if m["type"] == "sign_in.changed"] == ["Asha", "Bilal"]


def test_signing_out_or_deleting_the_account_does_not_end_a_suspension(mod):
    asha = someone("Asha")
    client, ban = signed_in(asha), punish(mod, asha, "suspension", hours=0)
    client.get("/", follow=True)
    client.post("/account/delete/", {"proof": PASSWORD})
    assert client.post("/play/bots/").status_code == 403
    for name, email in (("Asha", "new@example.org"), ("Newcomer", asha.email.upper())):
        again = {"username": name, "email": email, "password1": PASSWORD}
        assert Client().post("/accounts/signup/", again).status_code == 200
    sanctions.lift(mod, ban, "A mistake")
    assert client.post("/play/bots/").url.startswith("/r/")


def test_a_guests_sanction_does_not_pass_to_an_older_account_on_the_same_phone(mod):
    mum, gul = someone("Mum"), guest()
    punish(mod, gul, "suspension")
    sign_in(phone := as_guest(gul), "Mum")
    assert get_user(phone) == mum
    assert not mum.sanctions.exists()
    assert phone.post("/play/bots/").url.startswith("/r/")


def test_a_short_suspension_keeps_a_place_in_a_later_event(mod):
    evening = Evening(3, venue="online", starts_at=timezone.now() + timedelta(days=20))
    punish(mod, someone("P01"), "suspension")
    assert evening.entry("P01").is_in
