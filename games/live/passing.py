"""Two people on one phone. It is sent the table as an onlooker sees it, and at most one hand.

Each of the two hands is drawn apart from the update, and the socket adds the one that is uncovered.
"""

from copy import copy
from typing import NamedTuple

from games.display import cover
from games.display.fragments import Fragments
from games.display.sentences import sentences
from games.engine import Action
from games.live.clocks import delays_for
from games.live.table import ChangingTable, Deal, LiveTable
from games.live.updates import Update, sight_for, sight_from, update_of_change
from games.models import Member
from games.tableview import narration
from games.tableview.actions import Actions, Circumstances, actions_of
from games.tableview.prompt import prompt_of, whose_turn
from games.tableview.sight import Sight


class Hand(NamedTuple):
    html: Fragments
    # Spoken as it is uncovered, and after a move that gives it the turn.
    summary: str
    turn: str


def covered(member: Member) -> Member:
    """The phone, as a reader: it has its owner's place in the room, and no seat."""
    phone = copy(member)
    phone.is_covered = phone.is_read_only = True
    return phone


def part(table: ChangingTable, member: Member) -> None:
    """Whichever of the two they are, they share a phone no longer."""
    for person in table.people:
        if person.shares_with_id and member.pk in (person.pk, person.shares_with_id):
            person.shares_with = None
            person.save(update_fields=["shares_with"])


def event_of_change(table: ChangingTable, owner: Member) -> dict[str, object]:
    update = update_of_change(table, covered(owner))
    return {"type": "room.covered", "update": update, "hands": add_cover(update, table, owner)}


def add_cover(update: Update, table: LiveTable, owner: Member) -> dict[str, Hand]:
    """Lays the cover over `update`, and returns what it hides, by the id of each member."""
    deal, phone = table.running, table.on_the_phone_of(owner)
    if deal is None or not any(map(deal.player_of, phone)):
        return {}
    onlooker = sight_for(table, covered(owner))
    assert onlooker is not None
    sights = {each: _sight_of(table, deal, each) for each in phone if deal.still_plays(each)}
    due, reason = _who_is_due(sights)
    prompt = prompt_of(onlooker)
    is_theirs = any(prompt_of(sight)["is_mine"] for sight in sights.values())
    # Whoever is due may have been nudged. Remedies say nothing of cards.
    remedies = _actions(table, owner, sights[due] if due else onlooker, phone)["remedies"]
    update["html"] |= cover.fragments(
        {**prompt, "is_mine": is_theirs},
        remedies,
        holders=[(each.pk, each.name) for each in sorted(sights, key=lambda each: each != due)],
        reason=reason,
        may_skip=table.may_skip(owner),
    )
    update["due"] = due.pk if due else 0
    return {
        str(each.pk): Hand(
            cover.lifted(sight, _actions(table, each, sight, phone), prompt["turn"], each.name),
            sentences(narration.summary(sight)),
            sentences([whose_turn(sight)]) if prompt_of(sight)["is_mine"] else "",
        )
        for each, sight in sights.items()
    }


def _sight_of(table: LiveTable, deal: Deal, member: Member) -> Sight:
    assert member.user is not None
    return sight_from(table, deal, deal.seat_of(member), member.user)


def _actions(table: LiveTable, member: Member, sight: Sight, phone: list[Member]) -> Actions:
    deal, delays = table.running, delays_for(table, member)
    assert deal is not None
    if any(deal.mover.member_id == each.pk for each in phone):
        delays = delays._replace(may_nudge=False)
    return actions_of(sight, Circumstances(deal.has_queued_take(sight.me), delays=delays))


def _who_is_due(sights: dict[Member, Sight]) -> tuple[Member | None, str]:
    """An offer to surrender lapses as play goes on, so it comes before a turn."""
    live = {each: sight for each, sight in sights.items() if not sight.halt}
    asked = {Action.ACCEPT, Action.GIVE}
    candidates = {
        "question": [each for each, sight in live.items() if asked & set(sight.view.actions)],
        "turn": [each for each, sight in live.items() if prompt_of(sight)["is_mine"]],
        "stand_in": [e for e, sight in sights.items() if sight.sitters[sight.me or 0].has_stand_in],
    }
    return next(((found[0], why) for why, found in candidates.items() if found), (None, ""))
