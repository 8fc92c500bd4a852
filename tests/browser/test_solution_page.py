"""A solution page, opened from disk: by itself, and in the teaching guide's frame."""

from dataclasses import dataclass

import pytest
from playwright.sync_api import expect

import puzzlewidgets as pw
from puzzlewidgets import blockgrid, kanoodle, match3
from puzzlewidgets.core import Cell, Gesture, Look, Position, Scene, game_of
from tests.browser import lab
from tests.test_docs import ROOT, examples

BOARD = match3.parse(".RR/.BB/.BR")
STARTS = {
    "match3": lambda: match3.generate(seed=1, min_moves=3, max_moves=3),
    "blockgrid": lambda: blockgrid.generate(seed=1),
    "kanoodle": lambda: kanoodle.shake(seed=1, pieces=0),
    "pyramid": lambda: kanoodle.PYRAMID,
}
SIZES = [(1366, 650), (390, 844), (720, 520), (320, 420), (480, 360)]
WHITE, DARK = "rgb(255, 255, 255)", "rgb(27, 27, 29)"
MARKUP = '</script></noscript></title><img src="x.png"> & {title} <!--'
FITS = """() => {
    const { scrollWidth, clientWidth, scrollHeight, clientHeight } = document.documentElement;
    return scrollWidth <= clientWidth && scrollHeight <= clientHeight;
}"""


@dataclass(frozen=True, repr=False)
class Countdown(Position):
    """A user's own position, with no Game and no rules.js."""

    left: int

    game = "countdown"

    def moves(self):
        return ["down"]

    def play(self, move):
        return Countdown(self.left - 1)

    @property
    def solved(self):
        return self.left == 0

    def __str__(self):
        return f"<b>{self.left}"

    def scene(self):
        return Scene((1, 3), tuple(Cell(str(i), (0, i), Look("red")) for i in range(self.left)))

    def gesture(self, move):
        return Gesture(((0, self.left - 1),))

    def frames(self, move):
        return [self.play(move).scene().captioned(MARKUP)]


@pytest.fixture
def page(browser):
    context = browser.new_context(offline=True)
    opened = context.new_page()
    faults = []
    opened.on("pageerror", lambda error: faults.append(str(error)))
    opened.on("console", lambda line: line.type == "error" and faults.append(line.text))
    opened.on("request", lambda asked: ".html" in asked.url or faults.append(asked.url))
    yield opened
    context.close()
    assert faults == []


@pytest.fixture
def saved(tmp_path):
    def save(thing=BOARD, **options):
        pw.save(thing, tmp_path / "solution.html", mode="solution", **options)
        return (tmp_path / "solution.html").as_uri()

    return save


def shows(page, position):
    expect(lab.board(page)).to_have_attribute("data-position", str(position))


@pytest.mark.parametrize("game", STARTS)
def test_each_game_steps_by_key_at_once_and_fits_each_screen(page, saved, game):
    start = STARTS[game]()
    result = game_of(start).solve(start)
    page.goto(saved(result, title="Week 3"))
    shows(page, start)
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        page.keyboard.press("End")
        shows(page, result.positions[-1])
        page.wait_for_function(FITS, timeout=5000)
        page.keyboard.press("Home")
        shows(page, start)
        page.wait_for_function(FITS, timeout=5000)


def test_a_phone_steps_by_touch(browser, saved):
    phone = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
    with browser.new_context(**phone) as context:
        page = context.new_page()
        page.goto(saved())
        page.get_by_role("button", name="Forward").tap()
        expect(page.locator(".pw-caption")).to_contain_text("Move 1 of")
        assert page.locator(".pw-toolbar").bounding_box()["height"] < 60, "it takes one row"


def test_a_users_own_game_works_and_its_words_stay_text(page, saved):
    page.goto(saved(pw.readable_solve(Countdown(2)), title=MARKUP))
    page.keyboard.press("ArrowRight")
    shows(page, Countdown(1))
    expect(page).to_have_title(MARKUP)
    expect(page.get_by_role("heading")).to_have_text(MARKUP)
    expect(page.locator(".pw-caption")).to_have_text(f"Move 1 of 2. {MARKUP}")
    expect(page.locator("img")).to_have_count(0)


def test_without_javascript_it_lists_the_moves(browser, saved):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(saved(pw.readable_solve(Countdown(2)), title=MARKUP))
        assert page.locator("h1").inner_text() == MARKUP
        assert page.locator("code").inner_text() == "<b>2"
        assert page.locator("li").all_inner_texts() == [MARKUP, MARKUP]


def test_an_impossible_puzzle_shows_why_and_has_no_buttons(page, saved):
    result = match3.solve(match3.parse("RR.B"))
    page.goto(saved(result))
    expect(page.get_by_role("heading")).to_have_text("Impossible")
    expect(page.locator("main")).to_contain_text(result.reason)
    expect(page.locator(".pw-mark-problem")).to_have_count(1)
    expect(page.get_by_role("button")).to_have_count(0)


def test_the_theme_is_the_systems_unless_the_address_names_one(page, saved):
    address = saved()
    for system, query, background in [
        ("light", "", WHITE),
        ("dark", "", DARK),
        ("dark", "?theme=light", WHITE),
        ("light", "?theme=dark", DARK),
        ("dark", "?theme=other", DARK),
    ]:
        page.emulate_media(color_scheme=system)
        page.goto(address + query)
        expect(page.locator("body")).to_have_css("background-color", background)


def test_the_guides_frame_takes_the_keys_only_between_a_click_and_esc(page, saved, tmp_path):
    saved()
    iframe = examples(ROOT / "docs/teaching.md", "html")[0]
    host = tmp_path / "course.html"
    gap = '<div style="height: 2000px"></div>'
    host.write_text(f"<!doctype html><input autofocus>{gap}{iframe}{gap}")
    page.goto(host.as_uri())
    frame = page.frame_locator("iframe")
    shows(frame, BOARD)
    expect(page.locator("input")).to_be_focused()
    assert page.evaluate("scrollY") == 0

    frame.get_by_role("heading").click()
    scrolled = page.evaluate("scrollY")
    page.keyboard.press("End")
    shows(frame, match3.solve(BOARD).positions[-1])
    assert page.evaluate("scrollY") == scrolled
    page.frames[1].wait_for_function(FITS, timeout=5000)

    page.evaluate("addEventListener('keydown', (event) => { window.heard = event.key; })")
    page.keyboard.press("Escape")
    expect(page.locator("iframe")).not_to_be_focused()
    page.keyboard.press("ArrowLeft")
    assert page.evaluate("window.heard") == "ArrowLeft"
