"""A TV: as rows for tests in this process, and as a socket to a running site."""

import html
import re
import uuid

from websockets.sync.client import connect

from games.live.screens import whole_screen
from games.models import Room
from games.rooms.screens import attendance, links
from tests.support.client import Socket, Visitor
from tests.support.tables import Party


def link_of(party, language="en"):
    links.make(party.id, party.host, language)
    return links.of_room(party.id)


def switch_on(link, page=None):
    return attendance.admit(attendance.ticket_for(link), page or uuid.uuid4().hex[:8])


def on_screen(party):
    return whole_screen(party.table, links.of_room(party.id))["html"]


def finish_with_the_others_offline(code):
    """For `Site.call`. Their seats then have the most to say."""
    Party.in_room(Room.objects.get(code=code)).finish().go_offline(1, 2, 3)


def path_in(control):
    return re.search(r'href="(/tv/[a-z]+)"', control.text)[1]


def ticket_at(site, path):
    return html.unescape(re.search(r'data-ticket="([^"]+)"', Visitor(site).get(path).text)[1])


def screen_socket(url, ticket, page=None, **headers):
    query = f"ticket={ticket}&page={page or uuid.uuid4().hex[:8]}"
    options = {"proxy": None, "max_queue": None, "legacy": True, "additional_headers": headers}
    return Socket(connect(f"{url.replace('http', 'ws')}/ws/tv/?{query}", origin=url, **options))
