"""A hall of a hundred: its big screen, a player's phone, and the organiser's."""

from playwright.sync_api import expect

from tests.support.browser import be, button, wait_to_hear
from tests.support.client import Visitor

ON_SHOW = "#shown > :not([data-js-off])"
IS_INSIDE = """boxes => boxes.every((box) => {
    const { left, right, bottom } = box.getBoundingClientRect();
    return left >= 0 && right <= innerWidth && bottom <= innerHeight;
})"""


def test_a_result_goes_from_a_phone_to_the_big_screen(site, open_page):
    organiser = Visitor(site)
    organiser.sign_up()
    places = site.call("stage_hall", organiser.name, 100)
    desk, phone = be(open_page(site), organiser), open_page(site)
    phone.goto(places["hall_door"])
    phone.get_by_role("button", name="Table 25").first.click()
    phone.get_by_role("link", name="Send the result").click()
    phone.get_by_role("radio").last.check()

    desk.goto(f"{places['event']}rounds/1/")
    desk.get_by_role("link", name="Enter result").first.click()
    desk.get_by_role("radio").first.check()
    button(desk, "Save the Bhaabi").click()
    expect(desk.get_by_text("the result is saved")).to_be_visible()
    phone.route("**/send/", lambda route: route.abort(), times=1)
    button(phone, "Send the Bhaabi").click()
    wait_to_hear(phone, "The site could not be reached.")
    phone.wait_for_timeout(600)  # Any sooner, and it is the second of two taps.
    button(phone, "Send the Bhaabi").dblclick()
    expect(phone.locator(".receipt")).to_contain_text("Waiting for an organiser")
    desk.locator("#waiting").get_by_role("button", name="Confirm").click()
    wait_to_hear(phone, "Confirmed by an organiser.")

    phone.goto(f"{places['event']}screen/")
    expect(phone.get_by_text(places["hall_door"].rstrip("/"))).to_be_visible()
    for width, height in ((1920, 1080), (1280, 720)):
        phone.set_viewport_size({"width": width, "height": height})
        phone.reload()
        expect(phone.locator(ON_SHOW)).to_have_count(25)
        assert phone.locator(ON_SHOW).evaluate_all(IS_INSIDE)
    expect(phone.locator("footer, #pager:visible")).to_have_count(0)

    phone.clock.install()
    phone.goto(f"{site.call('stage_hall', organiser.name, 200)['event']}screen/")
    expect(phone.locator("#page-number")).to_contain_text("Page 1 of")
    phone.clock.fast_forward(10_000)
    expect(phone.locator("#page-number")).to_contain_text("Page 2 of")
    assert phone.locator(ON_SHOW).evaluate_all(IS_INSIDE)
