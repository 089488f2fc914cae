from games.display.cards import card_name
from tests.support.browser import be, enter_room
from tests.support.client import Visitor


class Sitting:
    """The page's player hosts in seat 0, with scripted friends after them and then bots."""

    def __init__(self, site, page, *hands, friends=(), leader=0, **settings):
        self.site, self.page, self.host = site, page, Visitor(site)
        self.code = self.host.open_room(**{"seats": max(len(hands), 4)} | settings)
        self.visitors = [Visitor(site, name).join(self.code) for name in friends]
        self.friends = [visitor.socket(self.code).ready() for visitor in self.visitors]
        for _ in range(len(hands) - 1 - len(friends)):
            self.host.post(f"/r/{self.code}/bots/")
        self.keep_host_online = self.host.socket(self.code)
        if hands:
            site.call("deal_position", self.code, hands, leader)
        if page:
            be(page, self.host)

    def enter(self):
        enter_room(self.page, self.code)
        self.keep_host_online.close()
        return self

    def friend_plays(self, index, card):
        friend = self.friends[index]
        said = f"the {card_name(card)}"
        # A friend who has not read the latest update is refused, reads it, and tries again.
        while True:
            seen = friend.until(lambda: card in friend.playable).shown
            heard = len(friend.said)
            friend.play(card)
            friend.until(lambda seen=seen: friend.shown != seen)
            if any(line.startswith("You ") and said in line for line in friend.said[heard:]):
                return
