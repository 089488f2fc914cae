"""How long a kept room's record and its table's tally take after years of play.

One real game is copied, without its moves, among eleven people.
"""

import json
import statistics
import subprocess
import sys
import time
from datetime import timedelta
from random import Random

from tests.support.environment import ROOT, clean_environment
from tests.support.processes import running_postgres

SIZES = (50, 5000)
SEATS = 6
GAMES_AN_EVENING = 10
REQUESTS = 20


def measure():
    figures = {}
    with running_postgres() as postgres:
        for games in SIZES:
            environment = clean_environment(
                TEST_DATABASE_URL=postgres.new_database(f"record{games}"),
                DJANGO_SETTINGS_MODULE="tests.settings",
            )
            command = [sys.executable, "-m", __name__, str(games)]
            output = subprocess.check_output(command, env=environment, cwd=ROOT)
            figures[f"{games} games"] = json.loads(output)
    return figures


def fill(count):
    from django.db import connection

    from games.models import Game, Player, Room
    from tests.support.tables import Party

    names = " ".join(f"Cousin{letter}" for letter in "ABCDEFGHIJK")
    party = Party(names, is_kept=True, seats=SEATS, turn_seconds=0).start().finish()
    real, members, random = party.game, party.table.members, Random(0)
    same = {name: getattr(real, name) for name in ("room", "setup", "snapshot", "show_counts")}
    games = Game.objects.bulk_create(
        Game(finished_at=real.finished_at - timedelta(number // GAMES_AN_EVENING * 3), **same)
        for number in reversed(range(1, count))
    )
    Player.objects.bulk_create(
        Player(
            game=game,
            seat=seat,
            member=member,
            user=member.user,
            name=member.name,
            place=seat + 1,
            is_bhaabi=seat + 1 == SEATS,
        )
        for game in games
        for seat, member in enumerate(random.sample(members, SEATS))
    )
    Room.objects.update(evening_began_at=real.finished_at - timedelta(hours=1))
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")
    return party


def timed(work):
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    waits, cpu = [], []
    for _request in range(REQUESTS):
        with CaptureQueriesContext(connection) as queries:
            began = time.perf_counter(), time.process_time()
            work()
            waits.append(time.perf_counter() - began[0])
            cpu.append(time.process_time() - began[1])
    wait, own = (round(statistics.median(times) * 1000) for times in (waits, cpu))
    return f"{len(queries)} queries, median {wait} ms, of which {own} ms is Python's CPU"


def time_pages(party):
    from games.live.tally import tally_of
    from tests.support.tables import signed_in

    client, table = signed_in(party.users[0]), party.table

    def page():
        assert client.get(f"/r/{party.room.code}/record/?of=all").status_code == 200

    return {"page": timed(page), "tally": timed(lambda: tally_of(table.room, table.members, ()))}


if __name__ == "__main__":
    import django
    from django.core.management import call_command

    django.setup()
    call_command("migrate", verbosity=0)
    print(json.dumps(time_pages(fill(int(sys.argv[1])))))
