"""People come and go at the same cost in any room, and every page stays as if it were redrawn."""

import re
from datetime import timedelta
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from games.display import fragments
from games.live import comings, updates
from games.live.changes import changing_table
from games.rooms import membership, pauses, presence
from games.rooms.admission import MAX_PEOPLE
from tests.support.tables import Party, site_is_up

pytestmark = pytest.mark.usefixtures("sent")
STAGES = {
    "waiting": lambda party: party,
    "playing": lambda party: party.deal("AS 3S", "KS QS", "6S 7S"),
    "finished": lambda party: party.deal("AS 3S", "KS QS", "6S 7S").finish(),
}
_SAME = re.compile(r'<(\w+) id="([\w-]+)" data-same></\w+>')


def someone(name, *, is_guest=False):
    return User.objects.create(username=name, nickname=name, is_guest=is_guest)


def go_offline(party, user):
    party.room.members.filter(user=user).update(seen_at=timezone.now() - timedelta(minutes=1))
    party.room.members.exclude(user=user).update(seen_at=timezone.now())
    site_is_up()
    presence.sweep()


def costs_in(party, name, only_watching, counts):
    user, found = someone(name), []
    for change in (
        lambda: membership.join(party.id, user, only_watching=only_watching),
        lambda: go_offline(party, user),
        lambda: presence.arrive(party.id, user.pk),
        lambda: membership.leave(party.id, user.pk),
    ):
        counts.clear()
        with CaptureQueriesContext(connection) as queries:
            change()
        found.append((len(queries), counts.count("scene_for"), counts.count("_drawing")))
    return found


@pytest.mark.parametrize(
    ("stage", "only_watching"), [("waiting", False), ("playing", True), ("finished", False)]
)
def test_coming_and_going_costs_the_same_in_a_full_room(stage, only_watching, monkeypatch):
    def count(module, name):
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *a, **k: counts.append(name) or real(*a, **k))

    def costs_with(others):
        with changing_table(party.id) as table:
            for number in range(len(table.people), others):
                user = someone(f"Person {number}")
                membership.add_person(table, user, only_watching=only_watching)
            comings.expect(table)  # Spares this test from drawing every page.
        # The first to come to a room of this size draws how many are waiting in it.
        costs_in(party, f"First of {others}", only_watching, counts)
        return costs_in(party, f"Second of {others}", only_watching, counts)

    party, counts = STAGES[stage](Party(seats=3)), []
    fragments._rendered.cache_clear()
    count(fragments, "_drawing")
    for module in (comings, updates):
        count(module, "scene_for")
    few, full = costs_with(8), costs_with(MAX_PEOPLE - 1)
    # Leaving a room that is full also notes that it has opened up.
    assert full == [*few[:3], (few[3][0] + 1, *few[3][1:])]
    assert all(0 < scenes <= 8 for _queries, scenes, _drawn in full)


class Pages:
    """What each member's page holds, as `morph` in page.js would leave it."""

    def __init__(self, party, sent):
        self.party, self.sent, self.html = party, sent, {}

    def catch_up(self):
        for name, message in self.sent:
            if "update" in message and name in self.html:
                page, update = self.html[name], message["update"]
                for key, html in (update["html"] | update.get("then", {})).items():
                    page[key] = _SAME.sub(
                        lambda same, old=page[key]: _element(old, *same.groups()), html
                    )
        self.sent.clear()
        table, drawn = self.party.table, {}
        for member in (each for each in table.people if each.online):
            with fragments.in_language(member.language):
                drawn[member.name] = updates.summary_for(table, member)["html"]
            assert self.html.get(member.name, drawn[member.name]) == drawn[member.name]
        self.html = drawn


def _element(html, tag, id_):
    return re.search(f'<{tag} id="{id_}".*?</{tag}>', html)[0]


@pytest.mark.parametrize("stage", STAGES)
def test_every_page_is_left_as_if_it_had_been_drawn_whole(stage, sent):
    rng, party = Random(stage), Party("Asha", seats=3, is_kept=stage == "playing")
    crowd = [someone(f"Person {number}", is_guest=number % 3 < 2) for number in range(8)]
    for number, user in enumerate(crowd):
        membership.join(party.id, user, only_watching=number > 5)
    presence.note_language(party.id, crowd[4].pk, "ur")
    with changing_table(STAGES[stage](party).id) as table:
        party.room.members.filter(user=crowd[3]).update(muted_ids=[table.member(crowd[2].pk).pk])
    pages = Pages(party, sent)
    for _ in range(16):
        pages.catch_up()
        user = rng.choice([*crowd, party.users[0]])
        member = party.table.find(user.pk)
        if member is None:
            membership.join(party.id, user, only_watching=rng.random() < 0.3)
        elif not member.online:
            presence.arrive(party.id, user.pk)
        elif rng.random() < 0.6:
            go_offline(party, user)
        else:
            membership.leave(party.id, user.pk)
    pages.catch_up()


def test_only_the_spectator_who_asked_for_a_pause_is_shown_it_as_theirs(sent):
    party = STAGES["playing"](Party(seats=3))
    asker, _other = (party.arrive(name, only_watching=True) for name in ("Dua", "Ehsan"))
    pauses.ask(party.id, asker.pk)
    pages = Pages(party, sent)
    pages.catch_up()
    go_offline(party, party.users[1])
    pages.catch_up()
    assert [name for name, page in pages.html.items() if "Never mind" in page["question"]] == [
        "Dua"
    ]
