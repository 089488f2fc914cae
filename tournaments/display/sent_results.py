"""What players have sent in, for the organiser who decides and for the player who waits."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.door import isolated, listed
from tournaments.display.words import result_in_lines, result_in_words
from tournaments.events import results, sent_results
from tournaments.events.lineups import lineup_of, people_in
from tournaments.formats.scoring import Finish, bears_out
from tournaments.models import Entry, Event, SentResult, Table, Verdict


class Claim(NamedTuple):
    """One result, however many have sent it."""

    sent: SentResult
    # A player to a line: run together, names in two scripts are easily given the wrong place.
    lines: list[str]
    senders: str
    players_changed: bool


class WaitingGame(NamedTuple):
    table: Table
    number: int
    claims: list[Claim]
    newest: int

    @property
    def is_disputed(self) -> bool:
        outcomes = [claim.sent.outcome for claim in self.claims]
        return not any(all(bears_out(one, other) for other in outcomes) for one in outcomes)


class Receipt(NamedTuple):
    sent: SentResult
    words: str
    news: str
    # The class of the note that it is shown in.
    tone: str


def words_of(sent: SentResult, entries: Mapping[int, Entry]) -> str:
    return result_in_words(sent.outcome, people_in(sent.lineup, entries))


def waiting_games(
    event: Event, entries: Mapping[int, Entry], table: Table | None = None
) -> list[WaitingGame]:
    waiting = sent_results.waiting_in(event).select_related("table__round", "sender")
    by_game: dict[tuple[Table, int], list[SentResult]] = defaultdict(list)
    for sent in waiting.filter(table=table) if table else waiting:
        by_game[sent.table, sent.number].append(sent)
    return [
        WaitingGame(at, number, _claims(at, every, entries), every[-1].pk)
        for (at, number), every in by_game.items()
    ]


def _claims(table: Table, every: list[SentResult], entries: Mapping[int, Entry]) -> list[Claim]:
    lineup = lineup_of(results.players_of(table, None))
    alike: dict[tuple[frozenset[Finish], str], list[SentResult]] = defaultdict(list)
    for sent in every:
        alike[frozenset(sent.outcome), sent.lineup].append(sent)

    def claim(group: list[SentResult]) -> Claim:
        first = group[0]
        people = people_in(first.lineup, entries)
        senders = dict.fromkeys(people.get(sent.sender_id, sent.sender) for sent in group)
        names = listed(isolated(sender.shown_name) for sender in senders)
        return Claim(first, result_in_lines(first.outcome, people), names, first.lineup != lineup)

    return [claim(group) for group in alike.values()]


def receipt_for(event: Event, sent: SentResult, entries: Mapping[int, Entry]) -> Receipt:
    result = sent.table.results.filter(number=sent.number).first()
    if result and bears_out(result.outcome.finishes, sent.outcome):
        news, tone = _("Confirmed by an organiser."), "success"
    elif sent.verdict == Verdict.CONFIRMED:
        news, tone = _("Confirmed at first, and then changed by an organiser."), "error"
    elif result and result.was_played:
        news, tone = _("Turned down: an organiser saved another result."), "error"
    elif sent.verdict == Verdict.TURNED_DOWN:
        news, tone = _("Turned down by an organiser."), "error"
    elif result or event.is_over:
        news, tone = _("Not used: the game was called off."), "error"
    elif sent.lineup != lineup_of(results.players_of(sent.table, None)):
        news, tone = _("It cannot be confirmed, as the table’s players have changed."), "error"
    else:
        news, tone = _("Waiting for an organiser to confirm it."), ""
    return Receipt(sent, words_of(sent, entries), news, tone)
