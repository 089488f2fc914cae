from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect


def test_a_video_chosen_by_mistake_gets_a_page_that_says_so(page, tmp_path):
    (video := tmp_path / "video.json").write_bytes(bytes(40 * 2**20))
    page.set_viewport_size({"width": 320, "height": 568})
    page.goto("/games/upload/")
    page.locator("input[type=file]").set_input_files(video)
    page.locator("main form button").click()
    expect(page.get_by_role("heading", name="That was too large")).to_be_visible()
    assert Axe().run(page).violations_count == 0
    page.go_back()
    expect(page.locator("input[type=file]")).to_be_visible()
