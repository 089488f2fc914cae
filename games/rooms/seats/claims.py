"""“That's me”: an offline guest's seat moves once every other player who is there agrees."""

from django.utils.translation import gettext as _

from accounts.models import User
from games.display.claims import OUTCOMES
from games.errors import ForbiddenError, RefusedError
from games.live.changes import NoChangeError, changing_table
from games.live.holdups import unless_stuck
from games.live.table import ChangingTable, LiveTable, Notice, read_table
from games.models import ClaimOutcome, Member, Parting, SeatClaim
from games.models.seat import claimable_among, open_claim_among, takes_claims
from games.rooms.seats import moving


def players_at(table: LiveTable) -> list[Member]:
    """Spectators have no say, as anyone with the invitation can be several of them."""
    deal, lineup = table.running, table.lineup
    return [p for p in table.people if (deal.player_of(p) if deal else p in lineup)]


def check(table: LiveTable, seat_id: int, user: User | None) -> Member:
    """Returns the seat, if `user` may ask for it now."""
    if not takes_claims(table.room):
        raise ForbiddenError(_("A seat can be asked for only in a private room."))
    players = players_at(table)
    seat = next((s for s in claimable_among(players, table.room) if s.pk == seat_id), None)
    if seat is None or (user and seat.user_id == user.pk):
        raise RefusedError(_("Only the seat of a guest who is offline can be asked for."))
    moving.check_may_take(table, seat, user)
    if open_claim_among(table.members):
        raise RefusedError(_("The players are being asked about a seat already. Try again soon."))
    if not SeatClaim(seat=seat, claimant_id=user.pk if user else 0).awaited_among(players):
        raise RefusedError(
            _(
                "No other player is here to agree. Open the room in your first browser, "
                "and choose “Play in another browser”."
            )
        )
    return seat


def is_needed_for(table: LiveTable, seat: Member | None) -> bool:
    """Whether picking this person's name asks the players for their seat, and not only a host."""
    players = players_at(table)
    if seat is None or seat not in players or not seat.is_guest:
        return False
    return table.running is not None or any(each.online and each != seat for each in players)


def make(room_id: int, user: User, seat_id: int) -> SeatClaim:
    with changing_table(room_id) as table:
        seat = check(table, seat_id, user)
        claim = SeatClaim(seat=seat, claimant=user, game_key=_latest_game(table))
        claim.asked = [player.pk for player in claim.awaited_among(players_at(table))]
        claim.save()
        seat.is_claimed = True
        seat.save(update_fields=["is_claimed"])
    return claim


def answer(room_id: int, user_id: int, claim_id: int, *, agrees: bool) -> None:
    with changing_table(room_id) as table:
        voter, claim = table.member(user_id), open_claim_among(table.members)
        if claim is None or claim.pk != claim_id:
            raise RefusedError(_("That question is over."))
        is_voter = voter in players_at(table) and user_id != claim.claimant_id
        if not (is_voter or voter.pk == claim.seat_id):
            raise ForbiddenError(_("Only the other players can answer that."))
        if voter.pk == claim.seat_id:
            _end(table, claim, ClaimOutcome.OWNER_BACK)
        elif agrees:
            claim.agreed = sorted({*claim.agreed, voter.pk})
            claim.save(update_fields=["agreed"])
            _settle(table, claim)
        else:
            _end(table, claim, ClaimOutcome.REFUSED)


def withdraw(room_id: int, user_id: int) -> None:
    with changing_table(room_id) as table:
        claim = open_claim_among(table.members)
        if claim is None or claim.claimant_id != user_id:
            raise NoChangeError
        _end(table, claim, ClaimOutcome.WITHDRAWN)


def sweep() -> None:
    """Ends the claims that time, a return, a departure or a new deal has decided."""
    for claim in SeatClaim.objects.filter(outcome="").select_related("seat", "claimant"):
        if _outcome_of(read_table(claim.seat.room_id), claim):
            with unless_stuck(), changing_table(claim.seat.room_id) as table:
                if still_open := SeatClaim.objects.filter(pk=claim.pk, outcome="").first():
                    _settle(table, still_open)


def _settle(table: ChangingTable, claim: SeatClaim) -> None:
    if outcome := _outcome_of(table, claim):
        _end(table, claim, outcome)


def _outcome_of(table: LiveTable, claim: SeatClaim) -> ClaimOutcome | None:
    players = players_at(table)
    seat = next((player for player in players if player.pk == claim.seat_id), None)
    if seat and seat.online:
        return ClaimOutcome.OWNER_BACK
    if seat is None or claim.game_key != _latest_game(table) or not _may_have(table, seat, claim):
        return ClaimOutcome.OVERTAKEN
    if claim.has_expired:
        return ClaimOutcome.UNANSWERED
    if claim.awaited_among(players):
        return None
    has_a_voucher = any(player.pk in claim.agreed for player in players)
    return ClaimOutcome.GRANTED if has_a_voucher else ClaimOutcome.UNANSWERED


def _may_have(table: LiveTable, seat: Member, claim: SeatClaim) -> bool:
    try:
        moving.check_may_take(table, seat, claim.claimant)
    except RefusedError:
        return False
    return claim.claimant.is_active and bool(claimable_among([seat], table.room))


def _end(table: ChangingTable, claim: SeatClaim, outcome: ClaimOutcome) -> None:
    claim.outcome = outcome
    claim.save(update_fields=["outcome"])
    Member.objects.filter(pk=claim.seat_id).update(is_claimed=False)
    if seat := next((person for person in table.people if person.pk == claim.seat_id), None):
        seat.is_claimed = False
        if outcome is ClaimOutcome.GRANTED:
            vouchers = (each for each in table.people if each.pk in claim.agreed)
            is_vouched = not table.room.is_kept or any(each.is_cohost for each in vouchers)
            moving.move(table, seat, claim.claimant, Parting.CLAIMED, is_vouched=is_vouched)
    if claimant := table.find(claim.claimant_id):
        is_plain_to_see = outcome in (ClaimOutcome.GRANTED, ClaimOutcome.WITHDRAWN)
        told = Notice(OUTCOMES[outcome], claim.seat.name, claimant, inline=not is_plain_to_see)
        table.notices.append(told)


def _latest_game(table: LiveTable) -> str:
    game = table.deal.game if table.deal else table.stopped
    return game.key if game else ""
