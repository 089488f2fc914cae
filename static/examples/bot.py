"""A Getaway bot to start from. It leads low, ducks when it can, and otherwise sheds high.

pip install -U websockets
GETAWAY_TOKEN=getaway_… python bot.py https://the.site
"""

import json
import os
import sys

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import reconnect

VERSION = "1"  # Raise it when you change `choose`, and the ladder ranks the bot afresh.
FORMAT = 2  # It knows the house rules of this format, which are in turn["view"]["rules"].


def rank(card):
    return "23456789TJQKA".index(card[0])


def choose(turn):
    """Return one of turn["legal"]. turn["history"] has all that the table has seen."""
    if {"do": "give"} in turn["legal"]:
        return {"do": "give"}
    cards = sorted((move["card"] for move in turn["legal"] if move["do"] == "play"), key=rank)
    trick = [play["card"] for play in turn["view"]["trick"]]
    if turn["view"]["first_trick"] or (trick and cards[0][1] != trick[0][1]):
        return {"do": "play", "card": cards[-1]}
    top = max((rank(card) for card in trick if card[1] == trick[0][1]), default=0)
    under = [card for card in cards if rank(card) < top]
    return {"do": "play", "card": under[-1] if under else cards[0]}


def main(site):
    origin = site.rstrip("/").replace("http", "ws", 1)
    address = f"{origin}/ws/bot/v1/?version={VERSION}&format={FORMAT}"
    headers = {"Authorization": f"Bearer {os.environ['GETAWAY_TOKEN']}"}
    for socket in reconnect(address, additional_headers=headers):
        try:
            for message in map(json.loads, socket):
                if message["type"] == "turn":
                    move = choose(message) | {"game": message["game"], "seq": message["seq"]}
                    socket.send(json.dumps(move))
                else:
                    print(message, flush=True)
        except ConnectionClosed:
            if socket.close_code in (4400, 4401, 4429):  # Trying again would not help.
                sys.exit(1)


if __name__ == "__main__":
    main(sys.argv[1])
