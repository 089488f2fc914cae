"""A result or a tally in words for other people. `static/js/share/` draws the picture from them."""

from dataclasses import replace
from typing import TypedDict

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.display.between import tallied_in
from games.display.cards import listed
from games.display.names import isolated, name_or_you
from games.display.ratings import Standing
from games.display.scene import Scene
from games.display.sentences import sentence, sentences
from games.models import Room
from games.tableview.result import result_of
from games.tableview.sight import Named

# Where more than this share the most losses, nobody is singled out.
_MOST_SINGLED_OUT = 3


class Row(TypedDict):
    # Empty in a tally, where people have played different numbers of games.
    place: str
    name: str
    tag: str
    score: str
    rating: str
    lost: bool
    # All of it, as a line of the text.
    line: str


class Picture(TypedDict):
    kind: str
    label: str
    title: str
    headline: str
    detail: str
    # Over the names, and over the scores.
    headings: tuple[str, str]
    rows: list[Row]


def result_picture(scene: Scene) -> Picture | None:
    result = result_of(replace(scene.sight, is_own=False)) if scene.sight else None
    if result is None or scene.room.kind.is_scripted:
        return None
    rows = [
        _row(
            placing["sitter"],
            sentence(placing["fate_label"]),
            place=str(place),
            rating=_rating(scene.standings[placing["seat"]]) if scene.standings else "",
            lost=placing["lost"],
        )
        for place, placing in enumerate(result["order"], 1)
    ]
    return {
        "kind": "result",
        "label": _("Result"),
        "title": _title(scene.room),
        "headline": sentence(result["headline"]),
        "detail": sentences(result["verdict"]),
        "headings": (_("Finishing order"), _("Rating") if scene.standings else ""),
        "rows": rows,
    }


def tally_picture(scene: Scene, games: int) -> Picture | None:
    if not (tallied := tallied_in(scene)):
        return None
    most = max(line.losses for line in tallied)
    worst = [line for line in tallied if line.losses == most]
    if len(worst) == len(tallied) or len(worst) > _MOST_SINGLED_OUT:
        worst = []
    rows = [
        _row(
            line.sitter.named(),
            _("%(losses)d of %(games)d") % {"losses": line.losses, "games": line.games},
            lost=line in worst,
        )
        for line in tallied
    ]
    headline = ngettext("The tally after %(count)d game", "The tally after %(count)d games", games)
    names = listed(name_or_you(line.sitter.named()) for line in worst)
    return {
        "kind": "tally",
        "label": _("Tally"),
        "title": _title(scene.room),
        "headline": headline % {"count": games},
        "detail": _("Most games lost: %(people)s.") % {"people": names} if worst else "",
        "headings": (_("Player"), _("Games lost")),
        "rows": rows,
    }


def text_of(picture: Picture) -> str:
    opening = [f"{_('Getaway')} · {isolated(picture['title'])}", picture["headline"]]
    heading = picture["headings"][picture["kind"] == "tally"]
    lines = [f"{heading}:", *(row["line"] for row in picture["rows"])]
    return "\n".join([*opening, *filter(None, [picture["detail"]]), "", *lines])


def _title(room: Room) -> str:
    home = room.home
    return home.public_name if home.kind.is_for_members else home.title


def _row(who: Named, score: str, *, lost: bool, place: str = "", rating: str = "") -> Row:
    start = f"{place}. " if place else ""
    end = f" ({rating})" if rating else ""
    return {
        "place": place,
        "name": who["name"],
        "tag": _("bot") if who["is_bot"] else "",
        "score": score,
        "rating": rating,
        "lost": lost,
        "line": f"{start}{name_or_you(who)}: {score}{end}",
    }


def _rating(standing: Standing) -> str:
    points = f"{standing.points}{'?' * standing.is_provisional}"
    if standing.gain is None:
        return isolated(points)
    gain = f"{standing.gain:+}".replace("-", "\N{MINUS SIGN}") if standing.gain else "±0"
    return isolated(f"{points} {gain}")
