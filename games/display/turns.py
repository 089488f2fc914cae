"""Who is in the next game, who waits, and at which table."""

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.display.cards import listed
from games.display.fragments import fragment
from games.display.names import isolated
from games.display.scene import Scene
from games.models import HostsChoice, Member
from games.tableview.messages import Message, message


def in_line(scene: Scene) -> list[Member]:
    return [each for each in scene.waiting if each.hosts_choice != HostsChoice.SITS_OUT]


def sat_out(scene: Scene) -> list[Member]:
    return [each for each in scene.waiting if each.hosts_choice == HostsChoice.SITS_OUT]


def names_of(members: list[Member]) -> str:
    return listed([isolated(member.name) for member in members]) if members else ""


def my_wait(scene: Scene, key: str = "waiting.place") -> list[Message]:
    """Empty for someone who is in the next game, or does not want to be."""
    if scene.me not in scene.waiting:
        return []
    if scene.me.hosts_choice == HostsChoice.SITS_OUT:
        return [message("waiting.sat_out")]
    return [message(key, count=in_line(scene).index(scene.me) + 1)]


def role_of(scene: Scene, member: Member) -> str:
    """A tag beside their name."""
    is_playing = member.pk in scene.playing_ids
    if member in scene.lineup:
        return _("next game") if scene.in_progress and not is_playing else ""
    if member in scene.waiting and (is_playing or member.hosts_choice == HostsChoice.SITS_OUT):
        return _("sits out next")
    if is_playing:
        return ""
    if member.is_bot and scene.room.kind.is_hosted:
        return _("gives up its seat")
    return _("watching") if member.only_watching else _("waiting for a seat")


def turns_fragment(scene: Scene) -> SafeString:
    """Under People, during a game and between games."""
    if not scene.room.kind.is_hosted:
        return fragment("seating/turns")
    changes = scene.in_progress and any(m.pk not in scene.playing_ids for m in scene.lineup)
    return fragment(
        "seating/turns",
        table=scene.table_number,
        lineup=names_of(scene.lineup) if scene.waiting or changes else "",
        in_line=names_of(in_line(scene)),
        sat_out=names_of(sat_out(scene)),
        may_arrange=scene.me.is_in_charge,
    )
