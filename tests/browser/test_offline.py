"""Offline play from a first visit to the sync, with the server really stopped."""

import shutil

from playwright.sync_api import expect

from tests.browser.test_device_table import ready, stored, tap
from tests.support.browser import button, cards, cold_start, heard, play_to_the_end, wait_to_hear
from tests.support.environment import ROOT
from tests.support.kits import kit_of, wait_for_kit
from tests.support.processes import wait_until
from tests.support.site import running_site

# On a busy machine the search would be late, and its worker ended before the test could ask it.
BE_PATIENT = """() => {
  const every = setInterval;
  window.setInterval = (act, ms) => every(act, ms * 20);
}"""


def upgrade(site):
    """Every script gets a new address, and the site no longer has the old ones."""
    assets = site.folder / "upgraded"
    shutil.copytree(ROOT / "static", assets / "static")
    for script in (assets / "static/js").rglob("*.js"):
        script.write_text(script.read_text() + "\nglobalThis.isUpgraded = true;\n")
    site.environment["TEST_ASSETS"] = str(assets)
    site.environment["DJANGO_SETTINGS_MODULE"] = "tests.support.upgraded_settings"
    site.serve("upgraded")


def hand_at_a_turn(page):
    expect(cards(page, disabled=False).first).to_be_visible()
    return page.locator("#hand button").evaluate_all("all => all.map(({ id }) => id)")


def play_a_card(page):
    expect(page.locator("[data-js-settling]")).to_have_count(0)
    moves = len(stored(page)[0]["game"]["record"]["moves"])
    cards(page, disabled=False).first.click()
    expect(page.locator("[data-js-sent]")).to_have_count(0)
    assert len(stored(page)[0]["game"]["record"]["moves"]) > moves


def test_one_visit_a_cold_start_a_whole_game_an_upgrade_and_the_sync(chromium, tmp_path):
    profile, errors = tmp_path / "profile", []
    with running_site(tmp_path, pause_factor=0) as site:
        with cold_start(chromium, profile, site, errors) as page:
            page.goto("/")
            expect(page.get_by_text("can now play against bots with no connection")).to_be_visible()
        site.kill_web()

        with cold_start(chromium, profile, site, errors) as page:
            # Nothing may depend on what the browser is free to throw away.
            page.context.new_cdp_session(page).send("Network.clearBrowserCache")
            page.goto("/")
            wait_to_hear(page, "The site cannot be reached.")
            page.get_by_text("Change", exact=True).click()
            page.get_by_label("8", exact=True).check()
            button(page, "Deal this table").click()
            hand_at_a_turn(ready(page))
            play_a_card(page)
            hand = hand_at_a_turn(page)
            page.reload()
            assert hand_at_a_turn(ready(page)) == hand

            page.goto("/")
            expect(page.locator("#will-deal")).to_contain_text("8 players")
            button(page, "Play against bots").click()
            page.wait_for_timeout(450)
            button(page, "Carry on with it").click()
            assert hand_at_a_turn(ready(page)) == hand

            upgrade(site)
            home, old = page.context.new_page(), kit_of(page)
            home.goto("/")
            expect(home.get_by_role("link", name="Carry on with your game")).to_be_visible()
            new = wait_for_kit(home, version=home.locator("html").get_attribute("data-version"))
            assert new["version"] != old["version"]
            home.close()
            site.processes["upgraded"].kill()
            page.context.new_cdp_session(page).send("Network.clearBrowserCache")

            # The page that stayed open asks only now for its worker and its settings.
            page.evaluate(BE_PATIENT)
            tap(page, "Hint")
            wait_to_hear(page, "Hint: ")
            assert "quick guess" not in "".join(heard(page))
            assert not page.workers[-1].evaluate("globalThis.isUpgraded")
            button(page, "Settings").click()
            expect(button(page, "Save settings")).to_be_visible()
            page.reload()
            assert hand_at_a_turn(ready(page)) == hand
            assert page.evaluate("isUpgraded")
            play_to_the_end(page)

            site.serve("restarted")
            page.goto("/")
            wait_until(lambda: not stored(page, "finished"), "the finished game to be sent")
            page.goto("/games/")
            expect(page.get_by_role("link", name="Offline game")).to_have_count(1)
        assert (errors, site.tracebacks()) == ([], [])
