"""What the Share sheet holds after a game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.dates import MONTHS
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.display.sharing import result_picture, tally_picture, text_of
from games.errors import RefusedError
from games.live.table import read_table
from games.live.tally import games_of_tonight
from games.live.updates import scene_for
from games.models import Audience, Game
from games.pages.links import shareable_url
from games.rooms.views.controls import room_control


@require_safe
@never_cache
@room_control
def share(request: HttpRequest, room_id: int, user_id: int) -> HttpResponse:
    table = read_table(room_id)
    scene = scene_for(table, table.member(user_id))
    if table.deal is None or (result := result_picture(scene)) is None:
        raise RefusedError(_("There is no result to share until a game has ended."))
    game = table.deal.game
    tally = tally_picture(scene, games_of_tonight(table.room).count())
    site = shareable_url(request, "/")
    links = [(result, shareable_url(request, _open_to_all(game))), (tally, site)]
    pictures = [{**each, "text": text_of(each), "link": link} for each, link in links if each]
    words = {
        "pictures": pictures,
        "brand": _("Getaway"),
        "site": site,
        # Only the browser knows which day that was for its reader, but Chromium has no Punjabi.
        "ended": game.finished_at,
        "months": list(MONTHS.values()),
    }
    return render(request, "rooms/share.html", {"words": words})


def _open_to_all(game: Game) -> str:
    """A chat is passed on, so it is given no room's link, and no replay that is not public."""
    is_public = game.audience == Audience.EVERYONE and not game.is_sealed
    return game.get_absolute_url() if is_public else "/"
