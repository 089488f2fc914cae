"""What an organiser's form for a result shares with a player's."""

from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.http import urlencode
from django_htmx.http import HttpResponseClientRedirect

from games.engine.rules import MAX_PLAYERS
from games.pages.replies import whole_number
from tournaments.display import rounds, words
from tournaments.events import results
from tournaments.events.lineups import lineup_of
from tournaments.models import Table
from tournaments.views.access import Visit


def posted_order(data: QueryDict) -> list[int | None]:
    """A stand-in bot is sent as 0. One name too many is enough to be refused."""
    return [
        whole_number(each, "order") or None for each in data.getlist("order")[: MAX_PLAYERS + 1]
    ]


def leave_for(visit: Visit, url: str) -> HttpResponse:
    is_open = "X-Version" in visit.request.headers
    return HttpResponseClientRedirect(url) if is_open else redirect(url)


def released_table(visit: Visit, table_id: int, number: int) -> Table | None:
    released = Table.objects.filter(round__event=visit.event, round__released_at__isnull=False)
    table = released.select_related("round").filter(pk=table_id).first()
    if table is None or rounds.is_sealed(visit.book, table.round):
        return None
    return table if 1 <= number <= visit.event.games_per_round else None


def form_for(visit: Visit, table: Table, number: int) -> dict[str, object]:
    """The form is never drawn again. Its live part asks with what the form showed, and says how
    that differs from now.
    """
    event, asked = visit.event, visit.request.GET
    result = table.results.filter(number=number).first()
    players = results.players_of(table, result)
    people = (
        visit.book.tenures.in_game(table.round, table, number) if result else visit.book.entries
    )
    now = {"replaces": str(result.pk if result else 0), "lineup": lineup_of(players)}
    is_open = "X-Version" in visit.request.headers
    shown = {name: asked.get(name, value) for name, value in now.items()} if is_open else now
    return now | {
        "table": table,
        "number": number,
        "result": result,
        "was": words.result_in_words(result.outcome.finishes, people) if result else "",
        "players": [(player or 0, words.name_in(people, player)) for player in players],
        "loser_is_enough": None not in players
        and not results.needs_whole_order(event, table.round),
        "live_url": f"{visit.request.path}?{urlencode(shown)}",
        "result_changed": shown["replaces"] != now["replaces"],
        "players_changed": shown["lineup"] != now["lineup"],
    }
