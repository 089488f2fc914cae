"""Accounts on a phone that others use, or inside another app."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import button, new_page, running_chromium, sign_up
from tests.support.client import PASSWORD
from tests.support.mail import running_mail_server
from tests.support.site import running_site

IN_AN_APP = (
    "Mozilla/5.0 (Linux; Android 11; SM-A025F Build/RP1A; wv) AppleWebKit/537.36 "
    "(KHTML, like Gecko) Version/4.0 Chrome/120.0.0.0 Mobile Safari/537.36"
)


def test_back_after_signing_out_shows_nothing_of_the_account(site):
    with running_chromium(keeps_pages=True) as browser:
        page = new_page(browser, site, errors := [])
        name = sign_up(page, "Asha")
        for path in ("/how-to-play/", "/accounts/email/", "/account/"):
            page.goto(path)
        button(page, "Sign out").click()
        expect(page.get_by_role("link", name="Sign up").first).to_be_visible()
        for path in ("/account/", "/accounts/email/", "/how-to-play/"):
            page.evaluate("history.back()")
            page.wait_for_url(f"**{path}", wait_until="commit")
            expect(page.get_by_role("link", name="Sign in").first).to_be_visible()
            assert name.lower() not in page.content().lower()
        assert errors == []


@pytest.fixture(scope="module")
def public_site(tmp_path_factory):
    google = {"GOOGLE_CLIENT_ID": "our-id", "GOOGLE_CLIENT_SECRET": "s"}
    folder = tmp_path_factory.mktemp("mailing")
    with running_mail_server() as mail, running_site(folder, **mail.variables, **google) as site:
        site.mail = mail
        yield site


def test_a_mistyped_address_is_seen_refused_and_corrected(open_page, public_site):
    page, mail = open_page(public_site), public_site.mail
    mail.reply = "550 No such user"
    page.goto("/accounts/signup/")
    page.get_by_label("Name").fill("Asha")
    page.get_by_label("Email").fill("ahsa@example.org")
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Sign up").click()
    news = page.locator("#mail-status")
    expect(news).to_contain_text("refused ahsa@example.org")

    mail.reply = "250 OK"
    page.get_by_label("The right address").fill("asha@example.org")
    button(page, "Send the link there").click()
    expect(news).to_contain_text("A mail was sent to asha@example.org")
    page.goto(mail.link_for("asha@example.org"))
    button(page, "Confirm").click()
    expect(page.get_by_role("link", name="Your account: Asha")).to_be_visible()


def test_inside_another_app_google_sign_in_says_what_to_do(open_page, public_site):
    page = open_page(public_site, user_agent=IN_AN_APP)
    page.goto("/accounts/login/?next=/r/BBBBBB/")
    page.get_by_role("link", name="Continue with Google").click()
    expect(page.get_by_text("Choose “Open in browser”")).to_be_visible()
    assert "next=%2Fr%2FBBBBBB" in page.get_by_label("Link").input_value()
    button(page, "Copy").click()
    expect(page.get_by_text("The link is copied.")).to_be_visible()
    page.get_by_role("link", name="Sign up with a password").click()
    expect(page.locator("[name=next]")).to_have_value("/r/BBBBBB/")
