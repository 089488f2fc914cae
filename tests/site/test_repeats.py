"""Every post is carried out once, and leaves nothing for Back or a reload to send again."""

import re
from copy import deepcopy
from datetime import timedelta

import pytest
from django.conf import settings
from django.contrib import admin
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from accounts import bots
from accounts.models import BotAccount, User
from games import tasks
from games.models import Post, Room
from tests.moderation.test_who_may import GET, undone, who_may
from tests.support.client import PASSWORD
from tests.support.events import someone
from tests.support.pages import fields_of, forms_of
from tests.support.tables import Party, signed_in
from tests.support.world import World

pytestmark = pytest.mark.usefixtures("sent")
PAGE = {"Accept": "text/html"}


def browser(client=None):
    client = client or Client()
    client.cookies[settings.CSRF_COOKIE_NAME] = "c" * 32
    return client


def by_htmx(client, url, key, **data):
    return client.post(url, data, headers={"HX-Request": "true", "X-Post-Key": key})


@pytest.mark.one_database
@pytest.mark.filterwarnings("ignore:StreamingHttpResponse")
def test_every_route_takes_a_post_once_and_every_form_has_a_key():
    world = World()
    routes = [
        (who[-1:] or "v", reverse(name, args=arguments), data)
        for name, (who, arguments, data) in who_may(world).items()
    ]
    for model in admin.site._registry:
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist"
        routes.append(("a", reverse(name), GET))
    keyed_forms = 0
    for role, url, data in routes:
        with undone():
            client = browser(world.client(role))
            page = client.get(url)
            for attributes, fields in forms_of(page.text) if not page.streaming else ():
                # A choice of language is the same however often it is made.
                if (
                    attributes.get("method", "").lower() == "post"
                    and "data-stays" not in attributes
                ):
                    assert fields["post_key"], url
                    keyed_forms += 1
            cookies, post = deepcopy(client.cookies), (data or {}) | {"post_key": "k"}
            first = client.post(url, post)
            client.cookies = cookies
            with CaptureQueriesContext(connection) as queries:
                second = client.post(url, post)
            assert first.status_code == second.status_code in (302, 303), url
            assert first["Location"] == second["Location"], url
            assert all(re.match("SELECT .* FROM .games_post", q["sql"]) for q in queries), url
    assert keyed_forms > 15


def test_a_second_tap_adds_no_bot_and_a_second_wish_does():
    party = Party("Asha")
    client, url = browser(signed_in(party.users[0])), f"/r/{party.room.code}/bots/"
    counts = []
    for key in ("one", "one", "two", ""):
        assert by_htmx(client, url, key).status_code == 204
        counts.append(party.room.members.exclude(bot="").count())
    assert counts == [1, 1, 2, 3]


@pytest.mark.parametrize("took_the_cookies", [False, True])
@pytest.mark.parametrize("page", ["signup", "login"])
def test_signing_up_or_in_twice_ends_as_once(page, took_the_cookies):
    client, url = Client(enforce_csrf_checks=True), f"/accounts/{page}/"
    typed = {"username": "Asha", "email": "asha@example.org", "password1": PASSWORD}
    if page == "login":
        typed = {"login": someone("Asha").username, "password": PASSWORD}
    data = fields_of(client.get(url).text, "post_key") | typed
    cookies = deepcopy(client.cookies)
    first = client.post(url, data)
    if not took_the_cookies:
        client.cookies = cookies
    second = client.post(url, data)
    assert (second.status_code, second["Location"]) == (302, first["Location"])
    assert client.get("/account/").context["user"] == User.objects.get()


def test_an_answer_is_given_to_no_other_browser():
    data, other = {"post_key": "k"}, Client()
    other.cookies[settings.CSRF_COOKIE_NAME] = "d" * 32
    first = browser().post("/play/bots/", data)
    second = other.post("/play/bots/", data)
    session = settings.SESSION_COOKIE_NAME
    assert first.cookies[session].value != second.cookies[session].value
    assert Room.objects.count() == 2


def test_a_token_is_made_once_shown_once_and_stored_only_sealed():
    client = browser(signed_in(someone("Asha")))
    bot = bots.create_bot(someone("Asha"), "Chidiya")
    url, data = reverse("change_bot", args=[bot.pk]), {"do": "token", "post_key": "the-key"}
    tokens = {
        re.search(r"getaway_[\w-]{43}", client.post(url, data, follow=True).text)[0] for _ in "12"
    }
    (token,) = tokens
    reloaded = client.get(url, headers=PAGE, follow=True)
    assert (reloaded.request["PATH_INFO"], token in reloaded.text) == ("/account/bots/", False)
    client.post(url, {"do": "first_token"})
    assert BotAccount.objects.get().token_hash == bots.hash_of(token)
    stored = str(list(Post.objects.values()))
    assert [word for word in (token, "the-key", "text/html") if word in stored] == []


def test_a_form_with_errors_is_fetched_with_what_was_typed():
    client = browser(signed_in(someone("Asha")))
    page = client.post("/clubs/new/", {"about": "Our story", "post_key": "k"}, follow=True)
    assert page.redirect_chain == [("/clubs/new/", 303)]
    assert fields_of(page.text, "about")["about"] == "Our story"
    assert "no-store" in page["Cache-Control"]
    corrected = {"name": "Ours", "joining": "open", "post_key": "k"}
    assert client.post("/clubs/new/", corrected)["Location"].startswith("/c/")


def test_another_file_under_the_same_key_is_another_post():
    client = browser()
    for content, cause in ((b"{", "not a game record"), (b'{"hands": []}\n' * 2, "2 records")):
        data = {"record": SimpleUploadedFile("game.json", content), "post_key": "k"}
        assert cause in client.post("/games/upload/", data, follow=True).text


def test_a_post_whose_process_died_is_not_done_again_and_is_forgotten_in_time():
    client = browser()
    by_htmx(client, "/play/bots/", "k")
    Post.objects.update(sealed_answer="", begun_at=timezone.now() - timedelta(minutes=1))
    assert "cut short" in by_htmx(client, "/play/bots/", "k").text
    assert Room.objects.count() == 1
    tasks.forget_old_posts()
    assert Post.objects.update(begun_at=timezone.now() - timedelta(days=1)) == 1
    tasks.forget_old_posts()
    assert not Post.objects.exists()


def test_what_cannot_be_undone_asks_first():
    world = World()
    pages = {
        f"/c/{world.club.key}/members/": ["Remove", "Ban", "Hand the club over"],
        f"/r/{world.waiting.room.code}/": ["Remove"],
        "/account/bots/": ["Replace the token", "Revoke the token", "Delete the bot"],
        f"/mod/people/{world.other.pk}/": ["Turn down the appeal"],
    }
    for url, labels in pages.items():
        html = world.client("m" if "/mod/" in url else "h").get(url).text
        for label in labels:
            assert f">Confirm: {label}</span></button>" in html
            assert not re.search(rf"(hx-post|name=)[^>]*>(<span>)?{label}<", html), label
