"""“That's me” at the table: the offer, the question to the players, and how it ended."""

from django.utils.safestring import SafeString
from django.utils.translation import gettext_noop

from games.display.fragments import fragment
from games.display.scene import Scene
from games.models import ClaimOutcome, Member
from games.models.seat import claimable_among, may_vouch, open_claim_among

OUTCOMES: dict[str, str] = {
    ClaimOutcome.GRANTED: gettext_noop("The other players agreed. You have the seat of %(name)s."),
    ClaimOutcome.REFUSED: gettext_noop("A player said no, so %(name)s keeps the seat."),
    ClaimOutcome.UNANSWERED: gettext_noop(
        "Not every player answered in time, so %(name)s keeps the seat."
    ),
    ClaimOutcome.WITHDRAWN: gettext_noop("You no longer ask for the seat of %(name)s."),
    ClaimOutcome.OWNER_BACK: gettext_noop("%(name)s came back, and keeps the seat."),
    ClaimOutcome.OVERTAKEN: gettext_noop(
        "The table changed before everyone had answered, so you did not get the seat of %(name)s."
    ),
}


def claim_fragment(scene: Scene) -> SafeString:
    me, code, players = scene.me, scene.room.code, _players(scene)
    claimable = {seat.pk: seat for seat in claimable_among(players, scene.room)}
    claim = open_claim_among(claimable.values())
    if claim and claim.claimant_id == me.user_id:
        return fragment("rooms/claim", code=code, asked_for=claimable[claim.seat_id].name)
    if claim and me in claim.awaited_among(players):
        name, has_cards = claimable[claim.seat_id].name, scene.in_progress
        return fragment("rooms/claim", code=code, claim=claim.pk, name=name, has_cards=has_cards)
    if not (claim or scene.in_progress) and (question := _name_question(scene)):
        return question
    offered = tuple((s.pk, s.name) for s in claimable.values() if _could_be_theirs(s, scene))
    return fragment("rooms/claim", code=code, offered=() if claim else offered)


def _name_question(scene: Scene) -> SafeString | None:
    """One at a time, between games. A kept room's page lists them all."""
    me = scene.row_of(scene.me)
    asker = next((each for each in scene.everyone if each.asks_to_be_id and each != me), None)
    if asker is None or not may_vouch(scene.room.home, me):
        return None
    rows = Member.objects.filter(regular=asker.asks_to_be_id, regular__is_banned=False)
    known = rows.exclude(name="").order_by("user__is_guest", "-seen_at").first()
    if known is None:
        return None
    return fragment(
        "rooms/claim",
        code=scene.room.home.code,
        asker=asker.pk,
        now=asker.name,
        line=asker.asks_to_be_id,
        name=known.name,
    )


def _players(scene: Scene) -> list[Member]:
    playing = [member for member in scene.members if member.pk in scene.playing_ids]
    return [m for m in (playing if scene.in_progress else scene.lineup) if not m.is_bot]


def _could_be_theirs(seat: Member, scene: Scene) -> bool:
    """Someone who has come in again as a stranger came in after their own seat did."""
    return scene.me.pk not in scene.playing_ids and scene.me.position > seat.position
