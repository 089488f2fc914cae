import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_accessibility import check
from tests.support.bots import BotSocket
from tests.support.browser import button, cards, enter_room, open_sheet, sign_up, wait_to_hear
from tests.support.client import unique

pytestmark = pytest.mark.usefixtures("compiled_search")


def test_choosing_a_level_and_playing_a_hint_by_keyboard(page):
    page.goto("/")
    page.get_by_text("Change", exact=True).click()
    page.get_by_role("radio", name="Expert").check()
    page.get_by_text("House rules and customs").click()
    page.get_by_label("Not allowed").check()  # Or on some deals the first move is Take Cards.
    button(page, "Play against bots").click()
    expect(page.locator("#room[data-live]")).to_be_attached()
    expect(page.locator("#people")).to_contain_text("Expert")
    expect(cards(page, disabled=False).first).to_be_visible()
    button(page, "Hint").press("Enter")
    wait_to_hear(page, "Hint: play the")
    advised = page.evaluate("document.activeElement.ariaLabel")
    expect(page.locator("#turn-bar")).to_contain_text(f"Hint: play the {advised}.")
    page.keyboard.press("w")
    expect(page.get_by_role("dialog", name="What is known")).to_contain_text("Cards gone: 0")
    page.keyboard.press("w")
    page.keyboard.press("Enter")
    expect(button(page, advised)).to_have_count(0)
    button(page, "What is known").click()
    expect(page.locator("#knowledge")).to_contain_text(re.compile(r"Cards gone: [1-9]"))
    check(page, also_dark=False)
    page.goto("/")
    expect(page.locator("#will-deal")).to_contain_text("Expert")


def test_learning_from_a_mistake_without_leaving_the_replay(site, page):
    page.goto(site.call("stage_review", sign_up(page, "Asha")) + "review/")
    learn, lesson = button(page, "Learn from your mistakes"), page.locator("#lesson")
    expect(learn).to_be_visible(timeout=90_000)
    wait_to_hear(page, "worth another look")
    expect(learn).to_be_in_viewport()
    expect(page.locator("#move-list .mistake").first).to_have_text("mistake")
    learn.click()
    wait_to_hear(page, "Find a better card in the hand.")
    expect(page.locator("#hands")).not_to_contain_text("%")
    page.keyboard.press("w")
    wait_to_hear(page, "Cards gone")
    place = page.url
    page.keyboard.press("ArrowRight")
    expect(page.locator("[data-choice]").nth(1)).to_be_focused()
    page.locator("[data-choice].played").press("Enter")
    wait_to_hear(page, "is the card that was played")
    check(page)
    button(page, "Show the answer").press("Enter")
    expect(page.locator("#play-out")).to_be_focused()
    better = page.locator("#play-out").inner_text().removeprefix("Play out the ")
    page.keyboard.press("Enter")
    wait_to_hear(page, "This is not what happened.")
    page.keyboard.press("End")
    expect(lesson).to_contain_text("The line stops here.")
    assert page.url == place
    button(page, "Back to the real game").press("Enter")
    expect(page.locator("#imagined")).to_be_hidden()
    button(page, "Try this position against bots").press("Enter")
    expect(page.get_by_role("button", name=better, disabled=False)).to_be_visible()
    expect(button(page, "Hint")).to_be_visible()


def test_an_author_makes_a_bot_and_invites_it(site, page):
    sign_up(page, "Asha")
    page.get_by_role("link", name="Write a bot").click()
    page.get_by_role("link", name="Make a bot account").click()
    page.get_by_label("The bot’s name").fill(name := unique("Chidiya"))
    button(page, "Make the bot").click()
    bot = BotSocket(site, page.get_by_role("textbox", name=f"The token of {name}").input_value())
    bot.next("hello")
    page.goto("/rooms/new/")
    page.get_by_role("button", name=re.compile("Create")).click()
    enter_room(page, page.url.split("/")[-2])
    button(open_sheet(page, "People"), "Invite a bot account").click()
    page.get_by_label("The bot’s name").fill(name)
    button(page, "Invite").click()
    wait_to_hear(page, f"{name} (bot) joined.")
