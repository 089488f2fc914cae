import json
import time
from argparse import ArgumentParser
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any, TextIO

from django.core.management import BaseCommand, CommandError

from games.bots.matches import BotFailedError, Match, Tally, play_match
from games.bots.roster import UnknownBotError, chooser_from
from games.engine import OPTIONS, PRESETS, Rules
from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS

MAX_GAMES = 10_000_000
MAX_PROCESSES = 256


class Command(BaseCommand):
    help = (
        "Play bots against each other, each deal in every rotation, and print how often each loses."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--bots", required=True, help="3 to 8 names or package.module:name, with commas")
        add("--games", type=int, default=1000, help="best a multiple of the number of bots")
        add("--seed", type=int, default=0)
        add("--preset", choices=PRESETS, help="by default Bhaabi with Take Cards off")
        for name, option in OPTIONS.items():
            flag = f"--{name.replace('_', '-')}"
            if option.kind is bool:
                add(flag, action="store_true", help=option.values[True].clause)
            else:
                add(flag, choices=list(map(str, option.values)), help=option.label)
        add("--hide-counts", action="store_true")
        add("--processes", type=int, help="by default one for each core")
        add("--json", action="store_true", help="print JSON instead of a table")
        add("--records", type=Path, metavar="FILE", help="write every game, one record a line")

    def handle(self, *args: Any, games: int, processes: int | None, **options: Any) -> None:
        if not 1 <= games <= MAX_GAMES:
            raise CommandError(f"--games must be from 1 to {MAX_GAMES}, not {games}.")
        if processes is not None and not 1 <= processes <= MAX_PROCESSES:
            raise CommandError(f"--processes must be from 1 to {MAX_PROCESSES}, not {processes}.")
        match = _match_from(options)
        tally = Tally(match.bots)
        try:
            with ExitStack() as stack:
                path = options["records"]
                records = path and stack.enter_context(path.open("w", encoding="utf-8"))
                self._play(match, games, processes, tally, records)
        except OSError as error:
            raise CommandError(f"Cannot write {options['records']}: {error.strerror}.") from error
        except BotFailedError as error:
            raise CommandError(f"After {tally.games} games, {error}.") from error
        figures = tally.as_json()
        self.stdout.write(json.dumps(figures) if options["json"] else _table(figures))

    def _play(
        self, match: Match, games: int, processes: int | None, tally: Tally, records: TextIO | None
    ) -> None:
        on_terminal, told_at = self.stderr.isatty(), time.monotonic()
        for played in play_match(match, games, processes):
            tally.add(played)
            if records:
                records.write(json.dumps(played.record) + "\n")
            if tally.games == games or time.monotonic() - told_at > (0.2 if on_terminal else 10):
                told_at = time.monotonic()
                ending = "\r" if on_terminal and tally.games < games else "\n"
                self.stderr.write(f"{tally.games} of {games} games", str, ending)


def _match_from(options: dict[str, Any]) -> Match:
    bots = tuple(name.strip() for name in options["bots"].split(","))
    if not MIN_PLAYERS <= len(bots) <= MAX_PLAYERS:
        raise CommandError(f"--bots takes {MIN_PLAYERS} to {MAX_PLAYERS} bots, not {len(bots)}.")
    try:
        for name in bots:
            chooser_from(name)
    except UnknownBotError as error:
        raise CommandError(f"--bots: {error}.") from error
    rules = PRESETS[options["preset"]] if options["preset"] else Rules()
    chosen: dict[str, Any] = {
        name: option.kind(options[name]) for name, option in OPTIONS.items() if options[name]
    }
    rules = replace(rules, **chosen)
    return Match(bots, rules, options["seed"], show_counts=not options["hide_counts"])


def _table(figures: dict[str, Any]) -> str:
    width = max(len(bot["name"]) for bot in figures["bots"])
    lines = [f"{'Bot':{width}}  {'Losses':>7}  {'Rate':>7}  {'95% interval':>17}  CPU a move"]
    lines += [
        f"{bot['name']:{width}}  {bot['losses']:7}  {bot['loss_rate']:7.2%}  "
        f"{bot['interval'][0]:6.2%} to {bot['interval'][1]:7.2%}  {bot['cpu_ms_a_move']:7.1f} ms"
        for bot in figures["bots"]
    ]
    return "\n".join([*lines, f"{figures['games']} games; {1 / len(figures['bots']):.1%} is even."])
