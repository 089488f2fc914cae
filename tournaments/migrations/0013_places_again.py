"""Has the sweep work out every finished event's places again, by today's rules."""

from datetime import timedelta
from typing import Any

from django.db import migrations
from django.utils import timezone

# Spread out, so that events in play do not wait behind them.
_APART = timedelta(milliseconds=250)


def look_again(apps: Any, schema_editor: Any) -> None:
    Event = apps.get_model("tournaments", "Event")
    finished = list(Event.objects.filter(status="finished").order_by("-starts_at").only("pk"))
    now = timezone.now()
    for index, event in enumerate(finished):
        event.attend_at = now + index * _APART
    Event.objects.bulk_update(finished, ["attend_at"], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0012_cheats_entries")]

    operations = [migrations.RunPython(look_again, migrations.RunPython.noop)]
