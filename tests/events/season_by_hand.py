"""A season worked out from score slips by the manual's rules, with none of the site's code.

An evening is a list of rounds, a round a list of games, and a game its players as they got away.
"""

from collections import defaultdict
from fractions import Fraction
from math import floor
from statistics import mean

TABLE_SIZE = 4


def rounded(value, decimals):
    return Fraction(floor(value * 10**decimals + Fraction(1, 2)), 10**decimals)


def places_by(merits):
    return {name: 1 + sum(other > own for other in merits.values()) for name, own in merits.items()}


def places_of(evening):
    """By points, then fewest losses, then the opponents' average points, then first places."""
    everyone = {name for games in evening for game in games for name in game}
    scores, met = defaultdict(list), defaultdict(list)
    losses, firsts = defaultdict(Fraction), defaultdict(int)
    for games in evening:
        for game in games:
            for behind, name in enumerate(reversed(game)):
                scores[name].append(Fraction(10 * behind, len(game) - 1))
                met[name] += [other for other in game if other != name]
            firsts[game[0]] += 1
            losses[game[-1]] += Fraction(len(game), TABLE_SIZE)
        for name in everyone.difference(*games):
            losses[name] += max(1, Fraction(max(map(len, games)), TABLE_SIZE))

    def merit(name):
        opponents = mean(mean(scores[other]) for other in met[name])
        return rounded(sum(scores[name]), 2), -losses[name], rounded(opponents, 2), firsts[name]

    return places_by({name: merit(name) for name in everyone})


def season_of(evenings, best):
    """For each name: place, points, wins, each evening's points or None, and those dropped."""
    earned, wins = defaultdict(dict), defaultdict(int)
    for week, evening in enumerate(evenings):
        places = places_of(evening)
        for name, place in places.items():
            middle = place + Fraction(list(places.values()).count(place) - 1, 2)
            earned[name][week] = rounded(100 - 90 * (middle - 1) / (len(places) - 1), 1)
            wins[name] += place == 1
    totals = {name: sum(sorted(own.values())[-best:]) for name, own in earned.items()}
    places = places_by({name: (totals[name], wins[name]) for name in earned})
    return {
        name: (
            places[name],
            float(totals[name]),
            wins[name],
            [float(own[week]) if week in own else None for week in range(len(evenings))],
            sorted(sorted(own, key=lambda week, own=own: (-own[week], week))[best:]),
        )
        for name, own in earned.items()
    }
