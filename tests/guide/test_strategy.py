"""Each tip stands beside a figure that the arena gives again."""

import pytest

from games.bots.matches import interval, play_match
from games.guide import strategy
from tests.benchmarks.strategy import FIRST_GAMES, fingerprint


@pytest.mark.parametrize("name", strategy.ADVICE)
def test_the_figures_are_of_these_players_and_bear_the_tip_out(name):
    figures = strategy.figures()
    games = list(play_match(strategy.match_for(name, figures["seed"]), FIRST_GAMES, processes=1))
    stored = figures["first_games_moves"][name]
    assert " ".join(map(str, fingerprint(games))) == stored, "run make bench ARGS=strategy"
    assert interval(figures["losses"][name], figures["games"])[0] > 1 / strategy.PLAYERS


def test_the_page_gives_every_figure(db, client):
    page, figures = client.get("/strategy/").text, strategy.figures()
    assert page.count('class="measured"') == len(figures["losses"])
    worst = max(figures["losses"].values()) / figures["games"]
    assert f"{worst:.0%}" in page.split('class="measured"')[1]
