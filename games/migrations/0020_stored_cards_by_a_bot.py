from typing import Any

from django.db import migrations
from django.db.models import Count


def count_cards_played_at_timeouts(apps: Any, schema_editor: Any) -> None:
    moves = apps.get_model("games", "StoredMove").objects.filter(action="play", cause="timeout")
    players = apps.get_model("games", "Player").objects
    for row in moves.values("game", "seat").annotate(cards=Count("pk")).order_by():
        players.filter(game=row["game"], seat=row["seat"]).update(cards_by_a_bot=row["cards"])


class Migration(migrations.Migration):
    dependencies = [("games", "0019_reserves_and_stand_ins")]

    operations = [migrations.RunPython(count_cards_played_at_timeouts, migrations.RunPython.noop)]
