"""Finds the names that the site gave to rooms, in any language, and stores them in English."""

from typing import Any

from django.db import migrations

OF_A_HOST = ("’s table", " کی میز", " की टेबल", " ਦਾ ਟੇਬਲ")
# By kind of room. The first of each is the English.
NAMES: dict[str, list[tuple[str, ...]]] = {
    "practice": [
        ("Against bots", "بوٹس کے خلاف", "बॉट से मुकाबला", "ਬੋਟਾਂ ਨਾਲ"),
        ("Playing on", "آگے کا کھیل", "आगे का खेल", "ਅੱਗੇ ਦੀ ਖੇਡ"),
    ],
    "lesson": [
        ("Following suit", "رنگ دینا", "वही रंग चलना", "ਰੰਗ ਦੇਣਾ"),
        ("The tochoo", "ٹوچو", "टोचू", "ਟੋਚੂ"),
        ("The thulla", "ٹھلا", "ठुल्ला", "ਠੁੱਲਾ"),
        ("The power", "پاور", "पावर", "ਪਾਵਰ"),
        ("Take Cards", "پتے لیں", "पत्ते लें", "ਪੱਤੇ ਲਓ"),
    ],
    "ladder": [("Ladder",)],
}
NEUTRAL = ("A table", "ایک میز", "एक टेबल", "ਇੱਕ ਟੇਬਲ")


def mark_names_that_nobody_chose(apps: Any, schema_editor: Any) -> None:
    rooms = apps.get_model("games.Room").objects.filter(named_by=None)
    # A room against bots that was put in the lobby has been stored as a casual one.
    for kind, names in [*NAMES.items(), ("casual", NAMES["practice"])]:
        for forms in names:
            # A lesson's title had marks of direction round its word.
            stored = [*forms, *(f"\u2068{form}\u2069" for form in forms)]
            found = rooms.filter(kind_name=kind, name__in=stored, name_is_fixed=False)
            found.update(name=forms[0], has_default_name=True)
    rooms.filter(name__in=NEUTRAL).update(name=NEUTRAL[0], has_default_name=True)


def mark_names_after_hosts(apps: Any, schema_editor: Any) -> None:
    """Only where the name is one that the host has gone by. “Nani’s table” was typed."""
    rooms = apps.get_model("games.Room").objects.filter(named_by__isnull=False, name_is_fixed=False)
    players = apps.get_model("games.Player").objects
    for ending in OF_A_HOST:
        for room in rooms.filter(name__endswith=ending).select_related("named_by"):
            host, name = room.named_by, room.name.removesuffix(ending)
            if (
                name in (host.username, host.nickname)
                or room.members.filter(user=host, name=name).exists()
                or players.filter(game__room=room, user=host, name=name).exists()
            ):
                rooms.filter(pk=room.pk).update(name=name + OF_A_HOST[0], has_default_name=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0024_default_names")]

    operations = [
        migrations.RunPython(mark_names_that_nobody_chose, migrations.RunPython.noop),
        migrations.RunPython(mark_names_after_hosts, migrations.RunPython.noop),
    ]
