"""What a browser keeps after some play, in the campaign and on a saved page."""

import tempfile
from pathlib import Path

from playwright.sync_api import expect

import puzzlewidgets as pw
from puzzlewidgets import blockgrid, match3
from tests.browser import lab
from tests.browser.trials import on_trial, play, press
from tests.release import stored

APP = "from puzzlewidgets.widgets.app import App\nApp({match3: {}, blockgrid: {'play': True}})"
STORAGE = "({ ...localStorage })"


def shown_board(page):
    return page.locator("[data-screen=trial] [role=grid]").get_attribute("data-position")


def on_a_page(browser, folder):
    """Ann wins the first trial, and makes one move in the second."""
    pw.save(stored.form(), folder / "task.html", **stored.TASK | {"trial_seconds": None})
    page = browser.new_page()
    page.goto(f"{(folder / 'task.html').as_uri()}?participant=Ann")
    for button, moves in ("Start", None), ("Next puzzle", 1):
        press(page, button)
        start = match3.parse(shown_board(page))
        on_trial(page, start)
        position = play(page, start, match3.solve(start).moves[:moves])
    return {"storage": page.evaluate(STORAGE), "position": str(position)}


def in_the_campaign(browser, folder):
    """The first level is won, and the second has one move."""
    with lab.jupyterlab(folder) as server:
        page = lab.Notebook(browser, server).run(APP)
        page.get_by_role("tab", name="BlockGrid").click()
        for number, moves in (1, None), (2, 1):
            start = blockgrid.chapters()[0][number - 1]
            page.get_by_role("button", name=f"Puzzle {number}", exact=True).click()
            expect(lab.board(page)).to_have_attribute("data-position", str(start))
            position = play(page, start, blockgrid.solve(start).moves[:moves])
        page.wait_for_timeout(1000)  # the kernel tells the browser what to keep
        kept = page.evaluate(STORAGE)
    ours = {key: value for key, value in kept.items() if key.startswith("puzzlewidgets")}
    return {"storage": ours, "position": str(position)}


def record():
    with tempfile.TemporaryDirectory() as name, lab.chromium() as browser:
        folder = Path(name)
        return {"page": on_a_page(browser, folder), "campaign": in_the_campaign(browser, folder)}
