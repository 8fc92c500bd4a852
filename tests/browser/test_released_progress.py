"""The progress that a browser kept for a release opens whole."""

from playwright.sync_api import expect

import puzzlewidgets as pw
from puzzlewidgets import match3
from tests.browser import lab
from tests.browser.trials import confirm, give_up, on_trial, play, press
from tests.release import stored
from tests.release.browser_progress import APP
from tests.release.test_pins import RELEASES, WITH_FILES, each

RESTORE = "(kept) => Object.assign(localStorage, kept)"


@each(WITH_FILES)
def test_a_page_that_is_saved_again_goes_on(browser, release, tmp_path):
    kept = RELEASES[release]["browser"]["page"]
    pw.save(stored.form(), tmp_path / "task.html", **stored.TASK | {"trial_seconds": None})
    page = browser.new_page()
    page.goto((tmp_path / "task.html").as_uri())
    page.evaluate(RESTORE, kept["storage"])
    page.goto(f"{page.url}?participant=Ann")
    half = match3.parse(kept["position"])
    confirm(page, "Ann")
    on_trial(page, half)
    play(page, half, match3.solve(half).moves)
    press(page, "Next puzzle")
    expect(page.locator("[data-screen=trial] .pw-surface")).to_have_css("opacity", "1")
    give_up(page)
    expect(page.locator("h2")).to_have_text("Thank you")
    with page.expect_download() as download:
        press(page, "Download")
    assert list(pw.score(download.value.path())["outcome"]) == ["solved", "solved", "gave up"]
    page.context.close()


@each(WITH_FILES)
def test_the_campaign_keeps_its_ticks_and_moves(notebook, release):
    kept = RELEASES[release]["browser"]["campaign"]
    notebook.write(APP)
    notebook.page.evaluate(RESTORE, kept["storage"])
    page = notebook.run()
    expect(lab.board(page)).to_have_attribute("data-position", kept["position"])
    expect(page.locator(".pw-campaign-total")).to_have_text("1 of 120 done")


@each(WITH_FILES)
def test_a_player_of_that_campaign_has_them_too(notebook, release):
    kept = RELEASES[release]["browser"]["campaign"]
    notebook.write("pw.Player(pw.load('../data/blockgrid_campaign.json'))")
    notebook.page.evaluate(RESTORE, kept["storage"])
    page = notebook.run()
    expect(lab.board(page)).to_have_attribute("data-position", kept["position"])
    expect(page.locator(".pw-campaign-total")).to_have_text("1 of 120 done")
