"""Filing a report, with copies of what it is about."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import User
from games.errors import RefusedError
from games.models import Case, ChatMessage, Game, Report, Room, Topic
from games.moderation.sanctions import locked_person
from games.rooms import earshot

_LINES_BEFORE, _LINES_AFTER = 12, 5


class Matter(NamedTuple):
    """What is being reported."""

    topic: Topic
    subject: User
    room: Room | None = None
    game: Game | None = None
    message: ChatMessage | None = None


def file(reporter: User, matter: Matter, ground: str, comment: str) -> Report:
    if matter.subject == reporter:
        raise RefusedError(_("You cannot report yourself."))
    matter = _with_context(reporter, matter)
    evidence = _evidence(reporter, matter)
    with locked_person(matter.subject.pk) as subject:
        waiting = reporter.reports.filter(
            case__subject=subject, case__resolved_at=None, topic=matter.topic
        )
        same = (
            r.evidence.get("about") == evidence["about"] and r.ground == ground for r in waiting
        )
        if any(same):
            raise RefusedError(_("You have already reported this. A moderator will look at it."))
        fields = {"reporter": reporter, "room": matter.room, "ground": ground, "comment": comment}
        return add_to_case(
            subject,
            [matter.game] if matter.game else [],
            topic=matter.topic,
            evidence=evidence,
            **fields,
        )


def add_to_case(subject: User, games: Iterable[Game | int], **fields: Any) -> Report:
    """Hold the subject's lock."""
    report = Case.objects.get_or_create(subject=subject, resolved_at=None)[0].reports.create(
        **fields
    )
    report.games.set(games)
    return report


def _with_context(reporter: User, matter: Matter) -> Matter:
    """A report from a profile gets the last game that the two played together."""
    if matter.game:
        return matter._replace(room=matter.game.room)
    if matter.room:
        at_second_table = Q(room__parent=matter.room, players__user=matter.subject)
        games = Game.objects.filter(Q(room=matter.room) | at_second_table)
        if matter.message:
            games = games.filter(started_at__lte=matter.message.sent_at)
    else:
        games = Game.objects.filter(players__user=reporter).filter(players__user=matter.subject)
    game = games.order_by("-id").first()
    return matter._replace(game=game, room=matter.room or (game.room if game else None))


def _evidence(reporter: User, matter: Matter) -> dict[str, Any]:
    message, room, game = matter.message, matter.room, matter.game
    return {
        "about": [message.pk if message else 0, room.pk if room else 0, game.pk if game else 0],
        "name": matter.subject.name,
        "room_name": room.name if room else "",
        "voice_url": room.voice_url if room and matter.topic == Topic.VOICE_CALL else "",
        "upload_names": [p.name for p in game.players.all()] if game and game.uploader_id else [],
        "chat": [
            {
                "id": line.pk,
                "name": line.author.name,
                "text": line.text,
                "by_subject": line.author.user_id == matter.subject.pk,
                "reported": line == message,
            }
            for line in (_chat_around(reporter, room, game, message) if room else ())
        ],
    }


def _chat_around(
    reporter: User, room: Room, game: Game | None, message: ChatMessage | None
) -> list[ChatMessage]:
    if message:
        up_to = Q(pk__lte=message.pk)
    else:
        following = room.games.filter(pk__gt=game.pk).order_by("id").first() if game else None
        up_to = Q(sent_at__lt=following.started_at) if following else Q(pk__gt=0)
    lines = earshot.messages_for(room, reporter).select_related("author")
    before = list(
        lines.filter(up_to).order_by("-id")[: _LINES_BEFORE if message else 2 * _LINES_BEFORE]
    )
    return before[::-1] + list(lines.exclude(up_to).order_by("id")[:_LINES_AFTER])
