from datetime import timedelta
from functools import partial

import pytest
import time_machine
from django.db import DatabaseError, transaction
from django.utils import timezone

from accounts.deletion import delete_account
from accounts.models import SanctionKind, StaffAction
from accounts.models.user import Role
from games.errors import ForbiddenError, RefusedError
from games.models import Case, ChatMessage
from games.moderation import cases, retention, roles
from games.rooms import chat, membership
from tests.support.events import someone
from tests.support.races import at_once
from tests.support.staff import make_admin, make_moderator, punish, report_message
from tests.support.tables import Party, signed_in


def insult(names="Asha Bilal Chand"):
    party = Party(names).start()
    for index, text in enumerate(["hello", "you are hopeless", "steady on"]):
        chat.say(party.id, party.users[index].pk, text)
    return party, party.room.messages.get(text="you are hopeless")


def test_reports_merge_into_a_case_whose_evidence_outlives_deletion(mod):
    party, message = insult()
    for reporter in (party.users[0], party.users[2]):
        report = report_message(reporter, message)
    with pytest.raises(RefusedError, match="already reported"):
        report_message(party.users[0], message)
    assert (Case.objects.get().reports.count(), report.games.get()) == (2, party.game)
    delete_account(party.users[1])
    ChatMessage.objects.all().delete()
    page = signed_in(mod).get(report.case.get_absolute_url()).text
    assert all(text in page for text in ("hello", "you are hopeless", "steady on", "Bilal"))
    assert party.game.key not in page


def test_a_report_from_a_profile_brings_the_last_game_together_and_its_chat(mod):
    party, _ = insult()
    party.finish()
    signed_in(party.users[0]).post("/players/Bilal/report/", {"ground": "abuse", "block": "on"})
    page = signed_in(mod).get(Case.objects.get().get_absolute_url()).text
    assert "you are hopeless" in page
    assert signed_in(mod).get(party.game.get_absolute_url()).status_code == 200
    assert party.users[0].blocks.get().blocked == party.users[1]


def test_resolving_sanctions_the_subject_and_tells_the_reporter(mod, sent):
    party, message = insult()
    case = report_message(party.users[0], message).case
    report_message(party.users[2], message)
    with pytest.raises(RefusedError, match="Another report has just come in"):
        cases.resolve(mod, case, 1, None, "Fine", None)
    cases.resolve(mod, case, 2, SanctionKind.WARNING, "Be kind", None)
    told = [
        name for name, m in sent if "handled your report" in m.get("content", {}).get("notice", "")
    ]
    assert sorted(told) == ["Asha", "Chand"]
    client = signed_in(party.users[0])
    assert 'id="has-news"' in client.get("/").text
    assert "Handled: action taken" in client.get("/account/notices/").text
    assert 'id="has-news"' not in client.get("/").text
    assert "Asha" not in signed_in(party.users[1]).get("/account/notices/").text
    assert report_message(party.users[0], message).case != case


def test_a_claim_keeps_others_off_for_half_an_hour(mod):
    party, message = insult()
    case, other = report_message(party.users[0], message).case, make_moderator("Omar")
    cases.claim(mod, case)
    with pytest.raises(RefusedError, match="Meher has claimed"):
        cases.resolve(other, case, 1, None, "Fine", None)
    with time_machine.travel(timezone.now() + timedelta(minutes=31)):
        cases.resolve(other, case, 1, None, "Fine", None)
    assert Case.objects.get().handler == other


@pytest.mark.parametrize("name", ["Asha", "Bilal", "Chand"], ids=["reporter", "subject", "player"])
def test_a_moderator_cannot_decide_a_case_of_their_own(sent, name):
    party, message = insult()
    case, own = report_message(party.users[0], message).case, make_moderator(name)
    party.finish()
    for attempt in (
        partial(cases.resolve, own, case, 1, None, "Fine", None),
        partial(punish, own, case.subject, "chat"),
    ):
        with pytest.raises(ForbiddenError, match="someone else must decide"):
            attempt()
    assert (case in cases.visible_to(someone(name))) == (name != "Bilal")


def test_a_moderator_cannot_act_on_an_admin(mod):
    party, message = insult()
    case, admin = report_message(party.users[0], message).case, make_admin("Bilal")
    for attempt in (
        partial(punish, mod, admin, "chat"),
        partial(cases.claim, mod, case),
        partial(roles.set_role, mod, admin, Role.PLAYER, "Go"),
    ):
        with pytest.raises(ForbiddenError, match="admin"):
            attempt()


@pytest.mark.django_db(transaction=True)
def test_races_leave_one_case_one_decision_and_one_admin(no_nudges):
    party, message = insult()
    at_once(*[partial(report_message, party.users[index], message) for index in (0, 2)])
    admins = [make_admin("Amna"), make_admin("Anwar")]
    deciding = [
        partial(cases.resolve, a, Case.objects.get(), 2, SanctionKind.CHAT, "No", None)
        for a in admins
    ]
    assert at_once(*deciding) == ["This case has already been resolved."]
    assert (
        len(
            at_once(
                *[
                    partial(roles.set_role, a, b, Role.PLAYER, "Go")
                    for a, b in (admins, admins[::-1])
                ]
            )
        )
        == 1
    )


def test_the_log_is_searchable_and_cannot_be_edited(mod, admin):
    punish(mod, someone("Émile"), "chat")
    roles.set_role(admin, someone("Sana"), Role.MODERATOR, "Volunteered")
    client = signed_in(mod)
    for query, found in (("éMILE rude", "Chat timeout, 1\xa0day"), ("role amna", "Volunteered")):
        page = client.get("/mod/log/", {"q": query}).context["page"]
        assert [found in (line.detail, line.reason) for line in page] == [True]
    with pytest.raises(DatabaseError, match="append-only"), transaction.atomic():
        StaffAction.objects.update(reason="Nothing happened")
    for rows in (StaffAction.objects.all(), StaffAction.objects.first()):
        with pytest.raises(TypeError, match="append-only"):
            rows.delete()


def test_a_change_in_the_admin_site_is_logged_too(admin):
    signed_in(admin).post(
        f"/admin/accounts/user/{someone('Sana').pk}/change/",
        {"is_moderator": "on", "is_active": "on"},
    )
    line = StaffAction.objects.get()
    assert (line.target_name, "is_moderator = True" in line.detail) == ("Sana", True)


def test_chat_goes_after_its_period_and_evidence_a_year_after_its_case(mod):
    party, message = insult()
    report = report_message(party.users[0], message)
    cases.resolve(mod, report.case, 1, None, "Fine", None)
    membership.leave(party.id, party.host)
    for days, messages, evidence in ((29, 3, True), (31, 0, True), (366, 0, False)):
        with time_machine.travel(timezone.now() + timedelta(days=days)):
            retention.delete_old_chat()
        report.refresh_from_db()
        assert (ChatMessage.objects.count(), bool(report.evidence)) == (messages, evidence)
    assert signed_in(mod).get(report.case.get_absolute_url()).status_code == 200


def test_nobody_sanctions_an_opponent_in_mid_game(admin):
    party = Party("Amna Bilal Chand").start()
    with pytest.raises(ForbiddenError, match="playing against them"):
        punish(admin, party.users[1], "suspension")


@pytest.mark.django_db(transaction=True)
def test_two_people_who_report_each_other_can_be_judged_at_once(no_nudges):
    party, message = insult()
    both = [
        report_message(party.users[0], message),
        report_message(party.users[1], party.room.messages.get(text="hello")),
    ]
    staff = [make_moderator("Meher"), make_moderator("Omar")]
    deciding = [
        partial(cases.resolve, mod, report.case, 1, SanctionKind.WARNING, "No", None)
        for mod, report in zip(staff, both, strict=True)
    ]
    assert at_once(*deciding) == []


def test_a_decision_can_take_down_what_was_reported(mod):
    party, message = insult()
    party.room.members.filter(user=party.users[2]).update(
        left_at=message.sent_at - timedelta(seconds=1)
    )
    url = f"/r/{party.room.code}/report/"
    assert "hopeless" not in signed_in(party.users[2]).get(url, {"message": message.pk}).text
    signed_in(party.users[1]).post(url, {"ground": "name"})
    report_message(party.users[0], message)
    for case in Case.objects.all():
        verdict = {"kind": "warning", "hours": 1, "reason": "Rude", "read": 1, "take_down": "on"}
        signed_in(mod).post(f"/mod/cases/{case.pk}/resolve/", verdict)
    assert (party.table.room.name, party.room.messages.get(is_hidden=True)) == ("A table", message)
    assert "hopeless" not in signed_in(party.users[0]).get(url, {"message": message.pk}).text


def test_a_report_from_a_replay_names_one_of_its_players(sent):
    party = Party().start().finish()
    url = f"{party.game.get_absolute_url()}report/"
    signed_in(party.users[0]).post(url, {"who": 2, "ground": "cheating"})
    case = Case.objects.get()
    assert (case.subject, case.reports.get().games.get()) == (party.users[2], party.game)
