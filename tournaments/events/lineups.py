"""Who sits at a table, as text that a form or a sent result carries to show if that has changed.

A substitute takes over an entry, so each person is "ENTRY.PREDECESSOR", with the latest of those.
"""

from collections.abc import Iterable, Mapping

from django.db.models import Max

from tournaments.models import Entry


def lineup_of(entry_ids: Iterable[int | None]) -> str:
    entries = Entry.objects.filter(pk__in=[pk for pk in entry_ids if pk])
    marks = entries.annotate(latest=Max("predecessors", default=0)).values_list("pk", "latest")
    return " ".join(f"{pk}.{latest}" for pk, latest in sorted(marks))


def people_in(lineup: str, entries: Mapping[int, Entry]) -> dict[int, Entry]:
    """By entry id, whoever held that entry at the time."""
    people = {}
    for mark in lineup.split():
        pk, latest = map(int, mark.split("."))
        since = [e.pk for e in entries.values() if e.replaced_in_id == pk and e.pk > latest]
        if person := entries.get(min(since, default=pk)):
            people[pk] = person
    return people
