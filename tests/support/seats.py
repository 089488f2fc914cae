"""A guest's seat, and the browsers that it moves between."""

import re

from django.test import Client

from games.live.changes import changing_table
from games.models import Room
from games.rooms import membership, opening
from tests.support.staff import as_guest, guest
from tests.support.tables import Party

HANDS = ("QH 5C 9S", "2H 6C 3S", "KH 7C 4S")


class Guests(Party):
    """Asha, Bilal and Chand, each a guest in a browser of their own. Asha hosts."""

    def __init__(self, **settings):
        self.users = [guest(name) for name in ("Asha", "Bilal", "Chand")]
        self.room = opening.open_room(Room(**{"turn_seconds": 0} | settings), self.users[0])
        self.id, self.host = self.room.pk, self.users[0].pk
        self.url = self.room.get_absolute_url()
        for user in self.users[1:]:
            membership.join(self.id, user)
        self.browsers = [as_guest(user) for user in self.users]

    def link_of(self, browser):
        page = browser.post(f"{self.url}seat/link/").text
        return re.search(r'value="http://testserver/my-seat/#([\w-]+)"', page)[1]

    def carried_from(self, browser):
        second = Client()
        assert second.post("/my-seat/", {"token": self.link_of(browser)}).url == self.url
        return second

    def cards_in(self, browser):
        return set(re.findall(r'<button id="c([2-9TJQKA][SHDC])"', browser.get(self.url).text))

    def set_online(self, index, online):
        set_online(self.room.code, self.users[index].name, online)


def set_online(code, name, online):
    with changing_table(Room.objects.get(code=code).pk) as table:
        member = next(member for member in table.members if member.name == name)
        member.online = online
        member.save(update_fields=["online"])
