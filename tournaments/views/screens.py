"""What a whole hall reads: the big screen, and the sheet with the hall's QR code."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.models import User
from games.pages.replies import done
from tournaments.display import rounds, standings, words
from tournaments.events import hall
from tournaments.events.lock import latest_round
from tournaments.models import Event
from tournaments.views.access import Visit, event_page, organisers_action, organisers_page
from tournaments.views.phones import sign_for


@require_safe
@event_page
def big_screen(visit: Visit) -> HttpResponse:
    book, latest = visit.book, latest_round(visit.event)
    # Between knockout rounds there are no standings, and the tables show who went through.
    playing = latest if latest and (latest.is_being_played or latest.is_knockout) else None
    return visit.render(
        "screen",
        round=playing,
        sheets=rounds.sheets_of(book, playing) if playing and not visit.event.is_over else [],
        leaders=standings.leaders(book),
        heading=words.heading_of(book.columns[0]),
        entered=[book.entries[pk] for pk in sorted(book.active)],
        sign=sign_for(visit),
    )


@require_safe
@organisers_page
def sheet(visit: Visit) -> HttpResponse:
    sign = sign_for(visit)
    return visit.render("hall/sheet", sign=sign) if sign.code else redirect(visit.event)


@organisers_action
def change_code(request: HttpRequest, event: Event, organiser: User) -> HttpResponse:
    hall.change_code(event.pk, organiser)
    return done(_("The hall has a new code. Print the sheet again."))
