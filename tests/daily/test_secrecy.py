"""Until someone has finished a day's hands, nothing gives them a deal or a replay of it."""

import re
from contextlib import suppress
from datetime import timedelta

from django.urls import reverse

from games.errors import RefusedError
from games.models import DailyHand, Game, Review, Topic
from games.moderation import reports
from games.profiles import export
from games.replays import uploads
from tests.support.daily import Entrant, let_a_bot_try, short_day
from tests.support.news import listener_for, told
from tests.support.pages import without_tokens
from tests.support.routes import views_by_name
from tests.support.staff import make_admin
from tests.support.tables import signed_in


def ways_to(game):
    """Every route under a replay's address, so that a new one is tried too."""
    names = [name for name in views_by_name() if name.startswith(("replay", "review_"))]
    names.remove("review_latest")
    return [reverse(name, args=[game.key]) + "?move=1&seat=0" for name in names]


def assert_shut(entrant, game):
    for url in ways_to(game):
        for answer in (entrant.client.get(url), entrant.client.post(url, {"shared": "yes"})):
            assert answer.status_code in (403, 404, 405), url
    assert entrant.client.get(f"/api/v1/games/{game.key}").status_code == 404
    assert told(listener_for(entrant.client), f"review:{game.key}.0") is None


def downloads_of(user):
    return without_tokens("".join([*export.record_lines(user), *export.all_data(user)]))


def test_no_replay_opens_before_the_day_is_finished_not_even_ones_own(hands):
    let_a_bot_try()
    asha, bilal = Entrant("Asha").play("ALL"), Entrant("Bilal").play("AL")
    shared, own, bots = asha.game, bilal.game, DailyHand.objects.first().bots_game
    for game in (shared, own, bots):
        Review.objects.create(game=game, seat=0, turns=1)
        assert_shut(bilal, game)
    assert_shut(Entrant(), shared)
    assert_shut(asha, own)
    assert "Finish that day’s hands first" in bilal.client.get(shared.get_absolute_url()).text
    bilal.client.post(reverse("review_latest"))
    assert Review.objects.count() == 3
    assert "2H" not in downloads_of(bilal.user)
    assert "/g/" not in bilal.client.get(own.room.get_absolute_url(), follow=True).text
    assert "Asha" not in bilal.page().text

    bilal.play("L")
    assert "2H" in downloads_of(bilal.user)
    for game in (shared, own, bots):
        record = bilal.client.get(reverse("replay_record", args=[game.key]))
        assert "2H" in record.text
        assert "secret-seed" not in record.text + downloads_of(bilal.user) + bilal.page().text


def test_a_blunder_is_no_puzzle_until_the_day_is_finished(hands):
    asha = Entrant("Asha").play("A")
    blunder = {"move": 1, "played": "2H", "better": ["5H"], "kind": "too_low", "cost": 0.5}
    mistakes = [blunder | {"is_solved": False}]
    Review.objects.create(game=asha.game, seat=0, turns=1, choices=1, mistakes=mistakes)
    url = reverse("own_puzzle", args=[asha.game.key, 1])
    assert asha.client.get(url).status_code == 404
    assert url not in asha.client.get(reverse("own_puzzles")).text
    assert "2H" not in downloads_of(asha.user)

    listed = asha.play("LL").client.get(reverse("own_puzzles")).text
    assert f'href="{url}">Move 1 · <bdi>Hand 1 · Daily deal' in listed


def test_finishing_one_day_opens_no_other(hands, time_machine):
    game = Entrant("Asha").play("LLL").game
    time_machine.shift(timedelta(days=1))
    short_day()
    bilal = Entrant("Bilal").play("LLL")
    assert_shut(bilal, game)
    bilal.play("LLL", game.daily_hand.day, practise="yes")
    assert bilal.client.get(game.get_absolute_url()).status_code == 200


def test_no_public_list_names_a_daily_game(hands, client):
    let_a_bot_try()
    Entrant("Asha").play("ALL")
    for url in ("/players/Asha/?kind=daily", "/api/v1/games", "/api/v1/players/Asha/games", "/"):
        answer = client.get(url)
        assert answer.status_code == 200
        assert not any(game.key in answer.text for game in Game.objects.all()), url


def test_staff_who_have_not_played_see_no_card_even_in_a_report(hands):
    asha, bilal = Entrant("Asha").play("LLA"), Entrant("Bilal").play("LLL")
    game, admin = asha.game, Entrant(client=signed_in(make_admin("Amal")))
    report = reports.file(
        bilal.user, reports.Matter(Topic.PERSON, asha.user, game=game), "cheat", ""
    )
    assert_shut(admin, game)
    console = reverse("mod_room", args=[game.room.code])
    assert "Finish that day’s hands yourself" in admin.client.get(console).text
    for url in (
        console,
        reverse("mod_case", args=[report.case_id]),
        reverse("admin:games_storedmove_changelist"),
        reverse("admin:games_game_change", args=[game.pk]),
    ):
        answer = admin.client.get(url)
        assert answer.status_code == 200
        assert not re.search(r"\b[2-7][HC]\b|of Hearts|of Clubs|secret-seed", answer.text), url
    assert admin.play("LLL").client.get(game.get_absolute_url()).status_code == 200


def test_a_finisher_cannot_pass_the_deal_on_by_playing_on_or_uploading(hands, time_machine):
    asha = Entrant("Asha").play("LLA")
    game = asha.game
    record = asha.client.get(reverse("replay_record", args=[game.key])).json()

    def pass_on():
        asha.client.post(reverse("replay_play_on", args=[game.key]), {"move": 0, "seat": 0})
        with suppress(RefusedError):
            uploads.store(game.record(), record, asha.user)
        return Game.objects.filter(daily_hand=None).count()

    def is_offered():
        return asha.client.get(game.get_absolute_url()).context["may_play_on"]

    assert (is_offered(), pass_on()) == (False, 0)
    time_machine.shift(timedelta(days=1))
    assert is_offered()
    assert pass_on() == 2


def test_a_guests_replays_and_unshared_ones_stay_private(hands):
    guest, asha, bilal = (Entrant(name).play("LLL") for name in ("", "Asha", "Bilal"))
    asha.client.post(reverse("replay_share", args=[asha.game.key]), {"shared": "no"})
    for game in (guest.game, asha.game):
        assert bilal.client.get(game.get_absolute_url()).status_code == 403
        assert game.key not in bilal.page().text
