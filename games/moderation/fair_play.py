"""Looks through recent ranked games, and opens cases for a person to judge. It sanctions nobody."""

from collections.abc import Iterator
from datetime import timedelta
from itertools import groupby
from typing import Any

from django.db.models import OuterRef, Subquery
from django.utils import timezone

from games.engine import Action
from games.models import Ground, Player, Report, StoredMove
from games.moderation import reports
from games.moderation.sanctions import locked_person
from games.ratings.collusion import Sitting, Suspicion, suspicions

LOOKS_BACK = timedelta(days=30)
_GAMES_ATTACHED = 30


def check() -> None:
    for suspicion in suspicions(list(_recent_sittings())):
        for subject, partner in (suspicion.pair, suspicion.pair[::-1]):
            _flag(subject, partner, suspicion)


def _recent_sittings() -> Iterator[Sitting]:
    last_move = StoredMove.objects.filter(game=OuterRef("game"), seq=OuterRef("game__seq"))
    rows: Any = (
        Player.objects.filter(
            game__is_ranked=True,
            game__started_at__gte=timezone.now() - LOOKS_BACK,
            user__isnull=False,
            place__isnull=False,
        )
        .annotate(accepted_by=Subquery(last_move.filter(action=Action.ACCEPT).values("seat")))
        .order_by("game")
        .values_list(
            "game",
            "game__started_at",
            "user",
            "seat",
            "dropped",
            "is_bhaabi",
            "accepted_by",
            named=True,
        )
    )
    for game_id, group in groupby(rows.iterator(), key=lambda row: row.game):
        seats = list(group)
        favours = frozenset(
            (giver.user, gainer.user)
            for giver in seats
            for gainer in seats
            if not gainer.dropped
            and (giver.dropped or (giver.is_bhaabi and giver.accepted_by == gainer.seat))
        )
        yield Sitting(
            game_id, seats[0].game__started_at.timestamp(), tuple(s.user for s in seats), favours
        )


def _flag(subject_id: int, partner_id: int, suspicion: Suspicion) -> None:
    """Once for as long as the same games are being looked at."""
    with locked_person(subject_id) as subject:
        earlier = Report.objects.filter(
            case__subject=subject, partner=partner_id, topic=suspicion.pattern
        )
        if (
            subject.is_active
            and not earlier.filter(made_at__gte=timezone.now() - LOOKS_BACK).exists()
        ):
            evidence = {
                "times": len(suspicion.games),
                "chances": suspicion.chances,
                "expected": round(suspicion.expected, 1),
                "gave_up": subject_id == suspicion.pair[0],
            }
            reports.add_to_case(
                subject,
                suspicion.games[-_GAMES_ATTACHED:],
                topic=suspicion.pattern.value,
                ground=Ground.CHEATING,
                partner_id=partner_id,
                evidence=evidence,
            )
