"""Changes to the whole site."""

from collections.abc import Mapping

from django.db import transaction
from django.utils import timezone

from accounts.models import Addition, StaffAction, StaffDeed, Switches, User
from games.errors import check_unchanged
from games.live.broadcast import send_aside
from games.live.outages import site_resuming
from games.models import Member, Room
from games.moderation import authority


def locked_switches() -> Switches:
    return Switches.objects.select_for_update().get_or_create(pk=1)[0]


def set_switches(
    actor: User, values: Mapping[str, object], reason: str, read: Mapping[str, object] | None = None
) -> None:
    authority.check_admin(actor)
    if values.get("new_games_allowed") and not Switches.current().new_games_allowed:
        # First, so that nobody is a no-show for the time when nothing was being dealt.
        site_resuming.send(Switches)
    if values.get("guests_allowed") and not Switches.current().guests_allowed:
        _note_rooms_widening()
    with transaction.atomic():
        switches = locked_switches()
        check_unchanged(switches, values, read)
        changed = {
            name: value for name, value in values.items() if getattr(switches, name) != value
        }
        if not changed:
            return
        Switches.objects.update(**changed)
        labels = {field.name: field.verbose_name for field in Switches._meta.fields}
        detail = "; ".join(f"{labels[name]}: {value}" for name, value in changed.items())
        StaffAction.record(actor, StaffDeed.SWITCHES, reason, detail=detail)
        if banner := changed.get("banner"):
            at_tables = Member.objects.filter(left_at=None, bot="", online=True)
            send_aside(at_tables, lambda member: {"notice": banner})


def set_additions(actor: User, page: Addition.Page, texts: Mapping[str, str]) -> None:
    """By language. Call under the lock of the switches."""
    authority.check_admin(actor)
    for language, text in texts.items():
        Addition.objects.update_or_create(page=page, language=language, defaults={"text": text})
    if texts:
        StaffAction.record(actor, StaffDeed.PAGE, "", detail=f"{page.label}: {', '.join(texts)}")


def _note_rooms_widening() -> None:
    # Row by row: holding several rooms' locks could deadlock.
    talking = Room.objects.filter(closed_at=None, messages__isnull=False).distinct()
    for room_id in talking.values_list("pk", flat=True):
        Room.objects.filter(pk=room_id).update(widened_at=timezone.now())


@transaction.atomic
def set_words(actor: User, listed: str, reason: str) -> None:
    authority.check_moderates(actor)
    before, after = set(locked_switches().banned_words.splitlines()), set(listed.splitlines())
    Switches.objects.update(banned_words=listed)
    changes = [f"+{w}" for w in sorted(after - before) if w] + [
        f"−{w}" for w in sorted(before - after) if w
    ]
    if changes:
        StaffAction.record(actor, StaffDeed.WORDS, reason, detail=", ".join(changes))
