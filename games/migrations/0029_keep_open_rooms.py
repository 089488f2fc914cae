from collections import Counter
from typing import Any

from django.db import migrations
from django.db.models import F

MOST_KEPT = 20


def keep_open_rooms(apps: Any, schema_editor: Any) -> None:
    """A closed room gets no owner and no people, and so stays closed."""
    room_model, regular_model = apps.get_model("games.Room"), apps.get_model("games.Regular")
    room_model.objects.update(evening_began_at=F("created_at"))
    kept_by: Counter[int] = Counter()
    hosted = room_model.objects.filter(closed_at=None, kind_name__in=["casual", "practice", "club"])
    for room in hosted.select_related("named_by").order_by("-id"):
        people = room.members.filter(bot="", is_remote=False, user__is_active=True)
        moved = people.filter(user__is_guest=True, seat_went_to__in=people)
        for member in people.exclude(pk__in=moved):
            # They left a room that was not going to last, so they are not called back to it.
            has_left = member.left_at is not None and member.user_id != room.named_by_id
            member.regular = regular_model.objects.create(room=room, has_left=has_left)
            member.save(update_fields=["regular"])
        # A seat took its tally to the other browser, so the two are one person.
        for member in moved:
            member.regular_id = people.get(pk=member.seat_went_to_id).regular_id
            member.save(update_fields=["regular"])
        owner = room.named_by
        if room.kind_name != "casual" or not people.filter(user=owner).exists():
            continue
        room.owner, room.is_kept = owner, not owner.is_guest and kept_by[owner.pk] < MOST_KEPT
        room.save(update_fields=["owner", "is_kept"])
        people.filter(user=owner).update(is_cohost=room.is_kept)
        kept_by[owner.pk] += 1


class Migration(migrations.Migration):
    dependencies = [("games", "0028_kept_rooms")]

    operations = [migrations.RunPython(keep_open_rooms, migrations.RunPython.noop)]
