"""Whether the leaderboard, a profile and a replay step slow down as a site grows tenfold.

Twenty real ranked games are played, then copied in SQL, moves and all, among made-up accounts.
"""

import json
import statistics
import subprocess
import sys
import time

from tests.support.environment import ROOT, clean_environment
from tests.support.processes import running_postgres

SIZES = ((1_000, 10_000), (10_000, 100_000))
REAL_GAMES = 20
REQUESTS = 60


def measure():
    figures = {}
    with running_postgres() as postgres:
        for players, games in SIZES:
            environment = clean_environment(
                TEST_DATABASE_URL=postgres.new_database(f"scale{games}"),
                DJANGO_SETTINGS_MODULE="tests.settings",
            )
            command = [sys.executable, "-m", __name__, str(players), str(games)]
            output = subprocess.check_output(command, env=environment, cwd=ROOT)
            figures[f"{players} players, {games} games"] = json.loads(output)
    return figures


def copy_rows(cursor, model, source, **overrides):
    """Insert a row for each of `source`, in which `t` is the row to copy."""
    columns = [f.column for f in model._meta.fields if f.column != "id" or "id" in overrides]
    values = ", ".join(overrides.get(column, f't."{column}"') for column in columns)
    names = ", ".join(f'"{column}"' for column in columns)
    cursor.execute(f"INSERT INTO {model._meta.db_table} ({names}) SELECT {values} FROM {source}")


def fill(players, games):
    from django.db import connection

    from accounts.models import User
    from games.models import Game, Player, Rating, RatingChange, StoredMove
    from tests.support.backstage import play_ranked_games
    from tests.support.tables import person

    person("Original")
    play_ranked_games("Original", REAL_GAMES)
    each_player = f"generate_series(1000, {999 + players}) n"
    each_game = f"generate_series(1000, {999 + games}) n"
    original = f"1 + n % {REAL_GAMES}"
    # Every account plays as many games as any other, against changing opponents.
    sitter = f"1000 + (n + t.seat * (1 + n / {players} % 200)) % {players}"
    with connection.cursor() as cursor:
        # Skips the checks of foreign keys, which would take most of the time.
        cursor.execute("SET session_replication_role = replica")
        name = "'player' || n"
        copy_rows(
            cursor,
            User,
            f"accounts_user t, {each_player}",
            id="n",
            username=name,
            username_key=name,
        )
        points = "1100 + n * 7919 % 800"
        copy_rows(
            cursor,
            Rating,
            f"games_rating t, {each_player}",
            user_id="n",
            points=points,
            sigma="1",
            month="date_trunc('month', now())::date",
            month_gain=f"{points} - 1500",
        )
        copy_rows(
            cursor,
            Game,
            f"{each_game} JOIN games_game t ON t.id = {original}",
            id="n",
            key="'copy' || n",
        )
        copy_rows(
            cursor,
            StoredMove,
            f"{each_game} JOIN games_storedmove t ON t.game_id = {original} ORDER BY n, seq",
            game_id="n",
        )
        copy_rows(
            cursor,
            Player,
            f"{each_game} JOIN games_player t ON t.game_id = {original} ORDER BY n",
            game_id="n",
            user_id=sitter,
            bot="''",
            anchor="NULL",
            name=f"'player' || ({sitter})",
        )
        copy_rows(
            cursor,
            RatingChange,
            "games_player p JOIN games_ratingchange t ON t.id = 1 + p.id % 20 "
            "WHERE p.game_id >= 1000",
            player_id="p.id",
            user_id="p.user_id",
            games="row_number() OVER (PARTITION BY p.user_id ORDER BY p.id)",
        )
        cursor.execute("VACUUM ANALYZE")
    assert Game.objects.count() == games + REAL_GAMES
    return User.objects.get(username="player1500")


def time_pages(viewer):
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    from tests.support.tables import signed_in

    client = signed_in(viewer)
    # A different profile and game each time, so that no step is served from the replay cache.
    pages = {
        "leaderboard": lambda n: "/leaderboard/",
        "leaderboard, this month": lambda n: "/leaderboard/?period=month",
        "profile": lambda n: f"/players/player{1000 + n * 13}/",
        "replay step": lambda n: f"/g/copy{1000 + n * 101}/frame/?move=30&from=29",
    }
    figures = {}
    for page, path in pages.items():
        times = []
        for number in range(REQUESTS):
            with CaptureQueriesContext(connection) as queries:
                began = time.perf_counter()
                assert client.get(path(number)).status_code == 200
                times.append(time.perf_counter() - began)
        figures[page] = f"{len(queries)} queries, median {statistics.median(times) * 1000:.1f} ms"
    return figures


if __name__ == "__main__":
    import django
    from django.core.management import call_command

    django.setup()
    call_command("migrate", verbosity=0)
    print(json.dumps(time_pages(fill(*map(int, sys.argv[1:])))))
