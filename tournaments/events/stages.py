"""The steps of an event's life, taken alike by organisers and by the clock. Hold its lock."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from accounts.models import User
from games import engine
from games.door import anchors, skill
from games.engine.chance import SYSTEM_RANDOM
from games.engine.record import Record, record_to_json
from games.models import Game, Rating
from tournaments.events import drawing, online
from tournaments.events.lock import note, round_in_play
from tournaments.events.scorebook import Scorebook
from tournaments.models import Deed, Entry, EntryStatus, Event, Round, Seeding, Status


def starters(event: Event) -> list[Entry]:
    """Who would play if it began now: the waiting list fills the places of those not checked in."""
    entries = list(event.entries.exclude(status=EntryStatus.OUT))
    ready = [entry for entry in entries if entry.checked_in or not event.needs_check_in]
    placed = [entry for entry in ready if entry.is_in]
    waiting = [entry for entry in ready if not entry.is_in]
    return placed + waiting[: max(0, event.capacity - len(placed))]


def begin(event: Event, actor: User | None) -> None:
    playing = _in_seed_order(event, starters(event))
    for entry in event.entries.filter(status=EntryStatus.IN):
        if event.needs_check_in and not entry.checked_in:
            entry.status = EntryStatus.OUT
            entry.save()
            note(event, None, Deed.NOT_CHECKED_IN, entry)
    for seed, entry in enumerate(playing, 1):
        entry.seed, entry.status = seed, EntryStatus.IN
    Entry.objects.bulk_update(playing, ["seed", "status"])
    event.status = Status.RUNNING
    event.release_at = timezone.now() if event.break_seconds or actor is None else None
    note(event, actor, Deed.STARTED, count=len(playing))


def _in_seed_order(event: Event, entries: list[Entry]) -> list[Entry]:
    """Seeds from the organiser's list come first. Chance parts equals."""
    points = dict(Rating.objects.filter(user__entries__event=event).values_list("pk", "points"))
    strengths = anchors()

    def rating(entry: Entry) -> int:
        if event.seeding == Seeding.RANDOM:
            return 0
        if entry.bot:
            return skill.anchored(strengths[entry.bot]).points
        return points.get(entry.user_id or 0, skill.NEWCOMER.points)

    shuffled = SYSTEM_RANDOM.sample(entries, len(entries))
    return sorted(shuffled, key=lambda e: (e.given_seed is None, e.given_seed or 0, -rating(e)))


def release(event: Event, draft: Round, actor: User | None) -> None:
    if event.is_duplicate and not draft.is_knockout:
        size = event.table_size
        draft.deals = [
            record_to_json(Record(engine.deal(event.rules, size, online.dealer_of(game, size))))
            for game in range(1, event.games_per_round + 1)
        ]
    draft.released_at, event.release_at = timezone.now(), None
    draft.save()
    note(event, actor, Deed.RELEASED, at=draft)
    # Now, or a crowd's pages would fetch the news of it while they waited to be called.
    online.open_rooms(event)


def close_round(event: Event, played: Round) -> None:
    played.finished_at = timezone.now()
    played.save()
    unseal(played)
    if not drawing.has_round_after(event, played):
        conclude(event, None, Deed.FINISHED)
    elif event.break_seconds:
        seconds = event.break_seconds * settings.TABLE_PAUSE_FACTOR
        event.release_at = played.finished_at + timedelta(seconds=seconds)


def unseal(played: Round) -> None:
    Game.objects.filter(room__event_table__round=played, is_sealed=True).update(is_sealed=False)


def conclude(event: Event, actor: User | None, deed: Deed) -> None:
    drawing.discard_draft(event)
    if unfinished := round_in_play(event):
        for table in unfinished.tables.filter(finished_at=None):
            online.close_room(table)
        unseal(unfinished)
    event.status = Status.CANCELLED if deed is Deed.CANCELLED else Status.FINISHED
    event.is_paused, event.release_at = False, None
    store_final_ranks(event)
    note(event, actor, deed)


def store_final_ranks(event: Event) -> bool:
    """Kept on the entries, so that a season need not work out every event. True if any changed."""
    book = Scorebook(event)
    ranks = book.places if event.status == Status.FINISHED else {}
    changed = [entry for entry in book.entries.values() if entry.final_rank != ranks.get(entry.pk)]
    for entry in changed:
        entry.final_rank = ranks.get(entry.pk)
    Entry.objects.bulk_update(changed, ["final_rank"])
    return bool(changed)
