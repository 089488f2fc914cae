"""Marks what was rated by finishing order. No stored figure changes."""

from typing import Any

from django.db import migrations
from django.db.models import F


def mark_what_was_rated_by_order(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("games", model).objects

    # Games that still await rating too: they were dealt on those terms, against those anchors.
    rows("Game").filter(is_ranked=True).update(is_rated_by_order=True)
    rows("Rating").update(games_by_order=F("games"))
    rows("RatingChange").update(is_by_order=True)
    rows("RatingChange").filter(games__gt=10).update(counts_for_month=True)
    rows("LadderEntry").filter(games__gt=0).update(is_by_order=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0039_ratings_by_who_lost")]

    operations = [migrations.RunPython(mark_what_was_rated_by_order, migrations.RunPython.noop)]
