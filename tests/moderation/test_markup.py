"""Markup typed into any field shows as text on every page, for every reader."""

import pytest
from django.apps import apps
from django.db import models
from django.urls import reverse

from accounts.models import StaffAction, StaffDeed, Switches
from games.models import Report
from games.rooms import chat
from tests.moderation.test_who_may import GET, who_may
from tests.support.world import World
from tournaments.models import LogLine

MARKUP = "<x-y z=\"'&>"
# Every other free-text column is filled by the site, never by a person.
SITES_OWN = {
    *(
        "password",
        "username_key",
        "lookalike_key",
        "former_key",
        "email_digest",
        "search_text",
        "room_code",
    ),
    *(
        "key",
        "code",
        "invitation",
        "kind_name",
        "event_url",
        "lesson",
        "bot",
        "cards",
        "action",
        "deed",
    ),
    *("time_zone", "email", "username", "token_hash", "version", "order"),
    *("digest", "sealed_answer", "lineup"),
}


def typed_columns():
    for model in apps.get_models():
        if (
            model._meta.app_label in ("accounts", "games", "tournaments")
            and model is not StaffAction
        ):
            for column in model._meta.fields:
                is_text = isinstance(column, models.CharField | models.TextField)
                if is_text and not column.choices and column.name not in SITES_OWN:
                    yield model, column.name


@pytest.mark.filterwarnings("ignore:StreamingHttpResponse")
def test_markup_in_every_column_is_text_on_every_page(sent):
    world = World()
    routes = who_may(world)
    Switches.objects.get_or_create(pk=1)
    for model, column in typed_columns():
        model.objects.update(**{column: MARKUP})
    for user in (*world.users.values(), world.other):
        type(user).objects.filter(pk=user.pk).update(username=f"{MARKUP}{user.pk}")
    line = {"name": MARKUP, "text": MARKUP, "reported": True}
    Report.objects.update(evidence={"name": MARKUP, "room_name": MARKUP, "chat": [line]})
    LogLine.objects.filter(deed="penalised").update(details={"count": 1, "reason": MARKUP})
    world.other.refresh_from_db()
    StaffAction.record(world.other, StaffDeed.NOTICE, MARKUP, world.other, detail=MARKUP)

    urls = [reverse(name, args=row[1]) for name, row in routes.items() if row[2] is GET]
    code = world.waiting.room.code
    urls += [f"/r/{code}/report/?message={world.message.pk}", f"/r/{code}/report/"]
    urls += [f"{world.between.url}log/", f"{world.between.url}players/{world.penalty.entry_id}/"]
    urls += [world.open.url, f"/mod/people/{world.player.pk}/", f"/r/{world.club_table.room.code}/"]
    urls += [
        f"{path}?q={MARKUP}" for path in ("/clubs/", "/mod/log/", "/mod/rooms/", "/mod/people/")
    ]
    showing = set()
    for client in map(world.client, "vpha"):
        for url in urls:
            response = client.get(url)
            if response.get("Content-Type", "").startswith("text/html"):
                assert "<x-y" not in response.text, url
                showing |= {url} if "&lt;x-y" in response.text else set()
    assert len(showing) > 60

    table = world.waiting.table
    (item,) = chat.history_for(table, table.member(world.host.pk))
    assert "<x-y" not in item["html"] + "".join(world.waiting.seen_by(1)["html"].values())
