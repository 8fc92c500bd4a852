"""What a participant does, on a saved page or in a notebook."""

import json

from playwright.sync_api import expect

from tests.browser import lab

# Each is won in two moves, or one for the last.
BOARDS = ["...../G.G.G", "...../RR..R", "...../BB.B."]


def press(page, name):
    page.locator(".pw-runner").get_by_role("button", name=name, exact=True).click()


def confirm(page, participant):
    expect(page.locator(".pw-participant")).to_have_text(f"Are you {participant}?")
    press(page, "That is me: continue")


def on_trial(page, position):
    """Wait until a trial's board is painted."""
    expect(page.locator("[data-screen=trial] [role=grid]")).to_have_attribute(
        "data-position", str(position)
    )
    expect(page.locator("[data-screen=trial] .pw-surface")).to_have_css("opacity", "1")


def play(page, position, moves, tap=False):
    for move in moves:
        gesture, position = position.gesture(move), position.play(move)
        if gesture.piece:
            lab.lay(page, gesture)
        for spot in () if gesture.piece else gesture.spots:
            lab.cell(page, spot).tap() if tap else lab.cell(page, spot).click()
        expect(lab.board(page)).to_have_attribute("data-position", str(position))
    return position


def give_up(page):
    press(page, "Give up")
    press(page, "Yes, give up")


def set_hidden(page, hidden):
    """A headless browser hides no tab, so the page is told what it would be told."""
    page.evaluate(
        """(value) => {
            Object.defineProperty(document, "visibilityState", { value, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        "hidden" if hidden else "visible",
    )


def lines_of(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
