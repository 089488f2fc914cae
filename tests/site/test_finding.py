"""What search engines are offered, and what they are kept from."""

import re

import pytest
from django.test import Client
from django.urls import reverse

from config.finding import PAGES
from games.models import Game
from tests.site.test_choosing_a_language import choose, language_of
from tests.support.events import Evening
from tests.support.tables import Party, person, signed_in
from tournaments.models import Club, Event

HERE = "http://testserver"
CODES = ("en", "ur", "hi", "pa")


def is_listed(client, path):
    page = client.get(path)
    assert ('rel="canonical"' in page.text) != (page.get("X-Robots-Tag") == "noindex"), path
    return "X-Robots-Tag" not in page


def in_the_sitemap():
    sections = re.findall("<loc>(.*?)</loc>", Client().get("/sitemap.xml").text)
    maps = (Client().get(section).text for section in sections)
    return {path for text in maps for path in re.findall(f"<loc>{HERE}(.*?)</loc>", text)}


@pytest.mark.parametrize("code", ["", "ur"])
def test_each_public_page_names_its_languages_and_has_its_own_title_and_description(sent, code):
    titles, descriptions = set(), set()
    for plain in map(reverse, PAGES):
        path = f"/{code}{plain}" if code else plain
        page = Client().get(f"{path}?utm_source=chat", headers={"Accept-Language": "hi"})
        assert (page.status_code, "X-Robots-Tag" in page) == (200, False), path
        assert f'<html lang="{code or "hi"}"' in page.text
        assert f'<link rel="canonical" href="{HERE}{path}">' in page.text
        assert dict(re.findall(r'hreflang="(.*?)" href="(.*?)"', page.text)) == {
            **{each: f"{HERE}/{each}{plain}" for each in CODES},
            "x-default": HERE + plain,
        }
        titles.add(re.search("<title>(.+)</title>", page.text)[1])
        descriptions.add(re.search('name="description" content="(.+?)"', page.text)[1])
    assert len(titles) == len(descriptions) == len(PAGES)


def test_a_newcomer_stays_in_the_language_that_they_found_and_nobody_elses_choice_changes(db):
    newcomer, asha = Client(), person("Asha")
    assert [language_of(newcomer, path) for path in ("/ur/clubs/", "/")] == ["ur", "ur"]
    assert [language_of(newcomer, path) for path in ("/hi/clubs/", "/")] == ["hi", "ur"]
    asha.language = "pa"
    asha.save()
    reader = signed_in(asha)
    assert [language_of(reader, path) for path in ("/ur/clubs/", "/")] == ["ur", "pa"]


def test_a_live_part_comes_in_the_language_of_the_page_that_asks_for_it(db):
    asha = person("Asha")
    asha.language = "pa"
    asha.save()
    reader, by_script = signed_in(asha), {"HX-Request": "true"}

    def language_after(page, **headers):
        return reader.get("/clubs/", headers={"Referer": page, **headers})["Content-Language"]

    assert language_after(f"{HERE}/ur/", **by_script) == "ur"
    assert language_after(f"{HERE}/ur/") == "pa"
    assert {language_after(page, **by_script) for page in (f"{HERE}/", "http://[", "")} == {"pa"}


def test_choosing_a_language_leads_to_its_address(db, client):
    assert choose(client, "/ur/clubs/?q=a", "language=hi")["Location"] == "/hi/clubs/?q=a"
    by_script = choose(client, "/hi/", "language=en", **{"HX-Request": "true"})
    assert by_script["Content-Location"] == "/en/"


def test_other_addresses_are_as_they_were(db, client):
    for path in ("/ur/settings/", "/fr/", "/ur-pk/", "/c/nothing/", "/players/nobody/"):
        assert (client.get(path).status_code, language_of(client)) == (404, "en"), path
    assert client.get("/ur")["Location"] == "/ur/"


def test_rooms_and_replays_are_never_listed(sent, client):
    party = Party("Asha", bots=3).start().play_to_the_end()
    Game.objects.update(audience="link")
    replay = party.game.get_absolute_url()
    for path in (party.room.get_absolute_url(), replay, f"{replay}record.json", "/join/?code=A"):
        assert not is_listed(client, path)
    assert in_the_sitemap() == {f"/{code}{reverse(name)}" for code in CODES for name in PAGES}


def test_a_club_and_its_events_are_listed_only_while_they_are_public(sent, client):
    event = Evening(0).event
    club, evening = event.club.get_absolute_url(), event.get_absolute_url()

    def listed():
        found = in_the_sitemap()
        pages = [is_listed(client, f"/pa{path}") for path in (club, evening)]
        assert pages == [f"/pa{path}" in found for path in (club, evening)]
        return pages

    assert listed() == [True, True]
    Event.objects.update(is_unlisted=True)
    assert listed() == [True, False]
    Event.objects.update(is_unlisted=False)
    Club.objects.update(joining="invitation")
    assert listed() == [False, False]
    assert not is_listed(client, f"{club}?invitation={event.club.invitation}")


def test_a_player_can_keep_their_profile_out(db, client):
    asha = signed_in(person("Asha"))
    assert f'canonical" href="{HERE}/hi/players/Asha/"' in client.get("/hi/players/asha/").text
    for choice, expected in (("hide", False), ("hide", False), ("show", True)):
        asha.post("/account/search-engines/", {choice: ""})
        paths = ("/players/Asha/", "/ur/players/asha/")
        assert [is_listed(client, path) for path in paths] == [expected] * 2


def test_robots_names_the_sitemap(db, client):
    lines = client.get("/robots.txt").text.splitlines()
    assert (lines[0], lines[-1]) == ("User-agent: *", f"Sitemap: {HERE}/sitemap.xml")
