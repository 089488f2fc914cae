"""The list under People. Each line is drawn once for all who see it alike."""

from collections.abc import Collection
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.display import turns
from games.display.fragments import Fragments, fragment
from games.display.scene import Scene, partners_among, person_of, sitter_of
from games.models import Member
from games.tableview.sight import Sitter


class Person(NamedTuple):
    id: int
    sitter: Sitter
    role: str
    is_me: bool
    is_host: bool
    removable: bool
    muted: bool
    bot: str = ""
    losses: int = 0
    games: int = 0
    # They picked a name at the door, and a host has yet to agree.
    is_unconfirmed: bool = False
    shares_with: str = ""


def people_fragments(scene: Scene, *, only: Collection[int] | None = None) -> Fragments:
    """With `only`, the page keeps the lines that it has for all other members."""
    if scene.tally is None:
        return {}
    code = scene.room.home.code

    def line(member: Member, role: str | None = None) -> str:
        if only is not None and member.pk not in only:
            return f'<li id="person-{member.pk}" data-same></li>'
        person = _person(scene, member, role or turns.role_of(scene, member))
        return fragment(
            "rooms/people_line", code=code, person=person, i_am_host=scene.me.is_in_charge
        )

    lines = [
        *map(line, scene.members),
        *(line(member, _other_table(scene)) for member in scene.at_the_other_table),
        *(
            fragment("rooms/people_muted", code=code, id=m.pk, name=m.name)
            for m in scene.muted_leavers
        ),
    ]
    return {"people": SafeString(f'<ul id="people">{"".join(lines)}</ul>')}


def _other_table(scene: Scene) -> str:
    return _("at table 1") if scene.room.parent_id else _("at table 2")


def _person(scene: Scene, member: Member, role: str) -> Person:
    """At either table, people go by their rows in the room itself."""
    playing, home_id = member.pk in scene.playing_ids, member.stands_for_id or member.pk
    line = next((each for each in scene.tally or () if each.person == person_of(member)), None)
    partner = partners_among(scene.everyone).get(home_id)
    return Person(
        home_id,
        sitter_of(member),
        role,
        is_me=member == scene.me,
        is_host=member.is_in_charge,
        removable=not (playing and member.online) or member.is_remote,
        muted=home_id in scene.muted_ids,
        bot=member.bot,
        shares_with=partner.name if partner else "",
        is_unconfirmed=scene.row_of(member).asks_to_be_id is not None,
        losses=line.losses if line else 0,
        games=line.games if line else 0,
    )
