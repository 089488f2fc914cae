"""What keeps the common pages cheap: see `make bench ARGS=pages`."""

from datetime import timedelta
from unittest.mock import Mock

import pytest
import time_machine
from django.db import connection
from django.db.models.sql.compiler import SQLCompiler
from django.template import Context, Engine
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone, translation

from accounts.models import User
from accounts.queries import FromNow, built_once
from games.home.subjects import HOME
from games.rooms.subjects import LOBBY
from tests.support import histories
from tests.support.staff import as_guest, guest
from tests.support.tables import person, signed_in

pytestmark = pytest.mark.django_db


def test_the_common_pages_make_few_queries_and_build_none_anew(monkeypatch):
    others = histories.ranked_people(20)
    histories.fill_lobby(others[-2:])
    gul, asha = guest(), person("Asha")
    pages = {("visitor", "home"): (Client(), "/")}
    for user, client, friends in (
        (gul, as_guest(gul), others),
        (asha, signed_in(asha), others[9:]),
    ):
        room = histories.give_rooms(user, friends)
        paths = {"home": "/", "room": f"/r/{room}/", "leaderboard": "/leaderboard/"}
        pages |= {(user.name, name): (client, path) for name, path in paths.items()}
    histories.keep_everyone_online()
    for client, path in pages.values():
        client.get(path)
    for user in (gul, asha):
        home = pages[user.name, "home"][0].get("/").text
        assert all(f'data-version="{each.state_for(user)}"' in home for each in (HOME, LOBBY))
    monkeypatch.setattr(SQLCompiler, "as_sql", Mock(side_effect=AssertionError("built anew")))
    counts = {}
    for name, (client, path) in pages.items():
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path).status_code == 200
        counts[" ".join(name)] = len(queries)
    assert counts == {
        "visitor home": 2,
        "Gul home": 14,
        "Gul room": 12,
        "Gul leaderboard": 8,
        "Asha home": 18,
        "Asha room": 15,
        "Asha leaderboard": 13,
    }


@pytest.mark.parametrize("count", [0, 1, 3, 4, 130])
def test_a_query_that_is_built_once_takes_new_values_and_the_time_at_each_run(count):
    users = User.objects.bulk_create(
        User(username=f"P{n}'%s", username_key=f"p{n}") for n in range(2 * count + 1)
    )

    @built_once
    def newcomers(ids, but):
        lately = User.objects.filter(pk__in=ids, date_joined__gt=FromNow(-timedelta(days=1)))
        return lately.exclude(username=but).order_by("pk")

    for some in (users[:count], users[count:-1]):
        assert newcomers([user.pk for user in some], some[0].username if some else "") == some[1:]
    with time_machine.travel(timezone.now() + timedelta(days=2)):
        assert newcomers([user.pk for user in users[:count]], "") == []


def test_a_query_that_would_keep_the_time_of_its_building_is_refused():
    with time_machine.travel(timezone.now(), tick=False) as clock:

        @built_once
        def joined():
            clock.shift(1)
            return User.objects.filter(date_joined__lt=timezone.now())

        with pytest.raises(ValueError, match="changes between runs"):
            joined()


def test_a_part_that_is_drawn_once_follows_its_language_and_sees_only_what_it_names():
    source = "{% alike me.is_guest %}{% translate 'Events' %} {{ me.is_guest }}{{ me.name }}"
    template = Engine.get_default().from_string(source + "{% endalike %}")
    gul, asha = Context({"me": guest()}), Context({"me": person("Asha")})
    assert [template.render(each) for each in (gul, asha)] == ["Events True", "Events False"]
    with translation.override("ur"):
        assert template.render(gul) == f"{translation.gettext('Events')} True" != "Events True"
