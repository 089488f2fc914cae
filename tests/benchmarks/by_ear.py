"""How long after the turn reaches the page a real voice starts to say so, over whole games."""

import os
import re
import statistics
import tempfile
import threading
import time
from collections import Counter
from pathlib import Path
from random import Random

from playwright.sync_api import sync_playwright

from games.engine.cards import RANKS
from tests.benchmarks.desktop import Utterance, running_desktop
from tests.support.browser import be, chromium_program, enter_room, save_settings
from tests.support.client import Visitor
from tests.support.processes import wait_until
from tests.support.site import running_site

GAMES = 1
FRIENDS = ("Bilal", "Chandni", "Muhammad Usman")
FRIENDS_SECONDS = (0.5, 4)
_KEY_MOMENT = re.compile(r": a tochoo|picks? up \d+|gets? away")
_CARD = re.compile(r"\w+ of (?:Spades|Hearts|Diamonds|Clubs)")
_OWN_CARD = re.compile(r"You (play|lead) the \w+ of \w+\.|Your turn")
_STOPWATCH = """
window.turns = [];
window.utterances = [];
const now = () => Date.now() / 1000;
let last;
new MutationObserver(() => {
  const isMine = document.querySelector("#status.mine");
  const position = isMine && document.getElementById("hand")?.children.length + isMine.textContent;
  if (position && position !== last) turns.push(now());
  last = position;
}).observe(document, { attributes: true, childList: true, subtree: true });

const speak = speechSynthesis.speak.bind(speechSynthesis);
speechSynthesis.speak = (utterance) => {
  const noted = { text: utterance.text, queued: now() };
  if (noted.text.trim()) utterances.push(noted);
  for (const [event, name] of [["start", "begin"], ["end", "end"], ["error", "cancel"]]) {
    utterance.addEventListener(event, () => (noted[name] = now()));
  }
  speak(utterance);
};
"""
_HAND = """() => [...document.querySelectorAll("#hand button")].map((card) => ({
  rank: card.id[1], playable: !card.ariaDisabled, focused: card === document.activeElement,
}))"""


def measure():
    return {
        "Orca, against bots": run(with_orca=True, friends=()),
        "Orca, against people": run(with_orca=True, friends=FRIENDS),
        "Built-in speech, against bots": run(with_orca=False, friends=()),
        "Built-in speech, against people": run(with_orca=False, friends=FRIENDS),
    }


def run(*, with_orca, friends, games=GAMES):
    with (
        tempfile.TemporaryDirectory() as folder,
        tempfile.TemporaryDirectory() as home,
        running_site(Path(folder), pause_factor=None) as site,
        running_desktop(Path(home)) as desktop,
        sync_playwright() as playwright,
    ):
        if with_orca:
            desktop.start_orca()
        browser = playwright.chromium.launch(
            executable_path=chromium_program(whole=True),
            headless=False,
            env=desktop.environment,
            args=["--no-proxy-server", "--disable-gpu", _VOICE_FLAGS[with_orca]],
        )
        listeners = [Listener(site, browser, desktop, with_orca) for _ in range(games)]
        for listener in listeners:
            listener.play_a_game(friends)
    delays = sorted(delay for listener in listeners for delay in listener.delays)
    return {
        "Turns": len(delays),
        "Seconds to “Your turn”": {
            "median": round(statistics.median(delays), 2),
            "95th percentile": round(delays[int(len(delays) * 0.95)], 2),
            "worst": round(delays[-1], 2),
        },
        "Tochoos, pick-ups and getaways said to the end": _share(listeners, _KEY_MOMENT),
        "Others' cards said to the end": _share(listeners, _CARD),
        "Load average": round(os.getloadavg()[1], 1),
    }


_VOICE_FLAGS = {True: "--force-renderer-accessibility", False: "--enable-speech-dispatcher"}


def _share(listeners, pattern):
    """Of those in the list of moves. The listener's own cards are named as they arrow past."""
    heard = listed = 0
    for each in listeners:
        lines = (line for line in each.moves if not _OWN_CARD.match(line))
        wanted = Counter(pattern.findall(" ".join(lines)))
        said = Counter(pattern.findall(" ".join(u.text for u in each.said if u.end)))
        heard, listed = heard + (wanted & said).total(), listed + wanted.total()
    return f"{heard} of {listed}"


class Listener:
    """Hears the voice out, arrows to their highest playable card, and presses Enter."""

    def __init__(self, site, browser, desktop, with_orca):
        self.site, self.browser, self.desktop, self.with_orca = site, browser, desktop, with_orca
        self.delays = []

    def play_a_game(self, friends):
        self.began = time.time()
        context = self.browser.new_context(base_url=self.site.url, reduced_motion="reduce")
        context.add_init_script(_STOPWATCH)
        self.page = page = context.new_page()
        self._sit_down(friends)
        while wait_until(self._is_wanted, "a turn", seconds=600) == "turn":
            self._take_turn()
        self._hear_out()
        self.moves, self.said = page.locator("#move-list li").all_text_contents(), self._speech()
        context.close()

    def _sit_down(self, friends):
        host = Visitor(self.site)
        code = host.open_room(bots=3 - len(friends), take_cards="off", turn_seconds=0)
        for name in friends:
            socket = Visitor(self.site, name).join(code).socket(code).ready()
            threading.Thread(target=_play_as_a_person, args=[socket, name], daemon=True).start()
        be(self.page, host)
        if not self.with_orca:
            save_settings(self.page, "Built-in speech")
        enter_room(self.page, code)
        self.desktop.focus_browser()
        self.page.wait_for_timeout(3000)
        # Orca reads a new page from the top until a key is pressed.
        self.desktop.press("Control_L")
        self.page.locator("#start").focus()
        self._hear_out()
        self.desktop.press("Return")

    def _is_wanted(self):
        time.sleep(0.2)
        if self.page.locator("#result-heading").count():
            return "over"
        return self.page.evaluate("turns.length") > len(self.delays) and "turn"

    def _take_turn(self):
        arrived = self.page.evaluate("turns")[len(self.delays)]

        def began():
            turns = (u for u in self._speech() if u.text.startswith("Your turn"))
            return next((u.begin for u in turns if u.queued > arrived - 0.5 and u.begin), None)

        self.delays.append(wait_until(began, "“Your turn”", seconds=90) - arrived)
        self._hear_out()
        if not any(card["focused"] for card in self.page.evaluate(_HAND)):
            self.page.locator("#hand button").first.focus()
            time.sleep(1)
        hand = list(enumerate(self.page.evaluate(_HAND)))
        at = next(index for index, card in hand if card["focused"])
        _, to = max((RANKS.index(card["rank"]), index) for index, card in hand if card["playable"])
        if to != at:
            self.desktop.press(*["Right" if to > at else "Left"] * abs(to - at))
            time.sleep(1.2)  # To hear which card it is.
        self.desktop.press("Return")

    def _hear_out(self):
        def is_quiet():
            ends = [u.end or u.cancel or time.time() for u in self._speech()[-1:]]
            return time.time() - max(ends, default=0) > 1

        wait_until(is_quiet, "silence", seconds=120)

    def _speech(self):
        time.sleep(0.15)
        if self.with_orca:
            return [each for each in self.desktop.speech() if each.queued > self.began]
        return [Utterance(**each) for each in self.page.evaluate("utterances")]


def _play_as_a_person(socket, name):
    random = Random(name)

    def choose(playable):
        time.sleep(random.uniform(*FRIENDS_SECONDS))
        return max(playable, key=lambda card: RANKS.index(card[0]))

    while not (socket.html and socket.is_over):
        socket.read(timeout=None)
        if socket.html and socket.playable:
            seen = socket.shown
            socket.play(choose(socket.playable))
            socket.until(lambda seen=seen: socket.shown != seen)
