import json
import re
import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from puzzlewidgets import blockgrid, match3
from tests.browser import lab
from tests.browser.lab import board, button, status
from tests.browser.relay import Relay
from tests.browser.test_explorer import all_in_view, open_tab, shows
from tests.browser.test_legible import FAULTS, pick_three
from tests.browser.trials import play

SLOW = 120_000  # ms for a kernel to start
WINNABLE = "Can be won in "
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="module")
def url(browser, tmp_path_factory):
    with lab.serve(tmp_path_factory.mktemp("app"), "app") as (address, _):
        yield address


@pytest.fixture(scope="module")
def app(browser, url):
    with browser.new_page(viewport={"width": 1366, "height": 650}) as page:
        page.goto(url, timeout=SLOW)
        expect(status(page)).to_contain_text(WINNABLE, timeout=SLOW)
        yield page


@contextmanager
def on_a_phone(browser, url):
    with browser.new_page(**PHONE) as page:
        page.goto(url, timeout=SLOW)
        expect(status(page)).to_contain_text(WINNABLE, timeout=SLOW)
        yield page


def kernel_url(page):
    kernel = json.loads(page.locator("#jupyter-config-data").text_content())["kernelId"]
    return f"{page.url}api/kernels/{kernel}"


def wait_until_ended(page, kernel):
    deadline = time.monotonic() + SLOW / 1000
    while page.request.get(kernel).ok and time.monotonic() < deadline:
        page.wait_for_timeout(1000)
    assert page.request.get(kernel).status == 404


def open_game(page, name):
    page.get_by_role("tab", name=name).click()
    page.locator(".pw-explorer:visible").get_by_role("grid").first.wait_for(timeout=SLOW)


def test_each_game_works_and_fits_a_laptop_and_a_phone(app):
    expect(app).to_have_title("Puzzles that are proved solvable")
    expect(app.get_by_text("import App")).to_have_count(0)
    for name in "Match-3", "Kanoodle", "BlockGrid":
        open_game(app, name)
        expect(app.locator(".pw-player:visible .pw-status")).to_contain_text(WINNABLE)
        expect(app.locator("textarea:visible, input:visible")).to_have_count(0)  # text and seed
        for tab in "Solution", "Enter your own", "Play":
            open_tab(app, tab)
            for width, height in (390, 844), (1366, 650):
                app.set_viewport_size({"width": width, "height": height})
                all_in_view(app)
        button(app, "Hint").click()
        expect(app.locator(".pw-caption:visible")).to_contain_text(
            "Place " if name == "Kanoodle" else "Hint: "
        )


def test_a_reload_keeps_the_campaign_and_ends_the_old_kernel(app):
    open_game(app, "BlockGrid")
    first, second = blockgrid.chapters()[0][:2]
    result = blockgrid.solve(first)
    for position, move in zip(result.positions, result.moves, strict=False):
        shows(app, position)
        lab.lay(app, position.gesture(move))
    button(app, "Next puzzle").click()
    shows(app, second)
    lab.lay(app, second.gesture(move := second.moves()[0]))
    shows(app, second.play(move))
    old = kernel_url(app)

    app.reload(timeout=SLOW)
    expect(board(app)).to_have_attribute("data-position", str(second.play(move)), timeout=SLOW)
    expect(button(app, "Puzzle 1, done")).to_be_visible()
    wait_until_ended(app, old)
    assert app.request.get(kernel_url(app)).status == 200


def test_it_is_centred_and_follows_the_systems_dark_setting(app):
    box = app.locator(".pw-app").bounding_box()
    assert box["x"] + box["width"] / 2 == pytest.approx(1366 / 2, abs=10)
    for scheme, paper, ink in ("dark", "33, 33, 33", "255, 255, 255"), ("light", "255", "0, 0, 0"):
        app.emulate_media(color_scheme=scheme)
        expect(button(app, "Hint")).to_have_css("background-color", re.compile(rf"\({paper}"))
        for text in button(app, "Hint"), app.get_by_role("heading"):
            expect(text).to_have_css("color", re.compile(rf"\({ink}"))


def test_a_phone_gets_buttons_for_a_finger_and_no_talk_of_keys(browser, url):
    too_small = """(parts) => parts
        .filter((x) => Math.min(x.offsetWidth, x.offsetHeight) < 40)
        .map((x) => x.outerHTML)"""
    cut_off = (
        "(parts) => parts.filter((x) => x.scrollWidth > x.clientWidth).map((x) => x.innerText)"
    )
    titles = "(parts) => parts.map((x) => x.title)"
    with on_a_phone(browser, url) as page:
        for name in "Match-3", "Kanoodle", "BlockGrid":
            open_game(page, name)
            page.locator(".pw-explorer:visible").get_by_text("Copy or paste a puzzle").tap()
            for tab in "Play", "Solution", "Enter your own":
                open_tab(page, tab)
                expect(button(page, "Load")).to_be_visible()
                buttons = page.locator(":is(.pw-button, .jupyter-button, [role=tab]):visible")
                assert buttons.evaluate_all(too_small) == []
                labels = page.locator(":is(.lm-TabBar-tabLabel, .widget-label, html):visible")
                assert labels.evaluate_all(cut_off) == []
                words = [page.locator(".pw-app").inner_text(), *buttons.evaluate_all(titles)]
                assert not re.findall(r"(?i).*(?:click|\bkeys?\b|ctrl).*", "\n".join(words))


def test_a_phone_shows_blockgrids_verdict_board_and_picker_together(browser, url):
    with on_a_phone(browser, url) as page:
        open_game(page, "BlockGrid")
        open_tab(page, "Enter your own")
        page.get_by_role("button", name="Place every piece").last.tap()
        pick_three(page)
        for height in 844, 700:  # the second leaves room for a browser's bars
            page.set_viewport_size({"width": 390, "height": height})
            page.evaluate("scrollTo(0, 0)")
            for part in status(page), board(page), page.locator(".pw-piece-picker:visible"):
                expect(part).to_be_in_viewport(ratio=1)
        assert page.evaluate(FAULTS) == []
        button(page, "Solve").tap()
        page.wait_for_function(r"""() => /solving\W+true/.test(JSON.stringify(localStorage))""")
        page.reload(timeout=SLOW)
        button(page, "Next pieces").tap(timeout=SLOW)
        expect(status(page)).to_contain_text("Pick the pieces")


def test_a_shake_on_a_phone_brings_its_verdict_into_view(browser, url):
    with on_a_phone(browser, url) as page:
        open_game(page, "Kanoodle")
        shake = button(page, "Shake")
        shake.evaluate("(part) => part.scrollIntoView()")
        expect(status(page)).not_to_be_in_viewport()
        shake.tap()
        expect(status(page)).to_be_in_viewport(ratio=1)


def test_it_comes_back_after_a_short_break_and_a_long_one(browser, url):
    with Relay(url) as relay, on_a_phone(browser, relay.url) as page:
        start = match3.parse(board(page).get_attribute("data-position"))
        first, second, last = match3.solve(start).moves
        position = play(page, start, [first], tap=True)
        kernel, banner = kernel_url(page), page.get_by_text("Reconnecting")

        page.get_by_text("Copy or paste a puzzle").scroll_into_view_if_needed()
        relay.cut()
        expect(banner).to_be_in_viewport()
        relay.mend()
        expect(banner).to_be_hidden(timeout=SLOW)
        assert kernel_url(page) == kernel
        position = play(page, position, [second], tap=True)
        open_tab(page, "Enter your own")
        lab.cell(page, (0, 0)).tap()  # a block in the air, which is no puzzle yet
        drawing = "R" + "/".join(["......."] * 6)[1:]
        shows(page, drawing)
        page.wait_for_function("(text) => JSON.stringify(localStorage).includes(text)", arg=drawing)

        relay.cut()
        expect(banner).to_be_visible()
        expect(page.get_by_text("may have stopped").locator("visible=true")).to_have_count(0)
        wait_until_ended(page, kernel.replace(relay.url, url))
        with page.expect_navigation(timeout=SLOW):
            relay.mend()
        expect(board(page)).to_have_attribute("data-position", drawing, timeout=SLOW)
        button(page, "Back").tap()
        shows(page, position)
        play(page, position, [last], tap=True)
        expect(status(page)).to_have_attribute("data-kind", "won")


def test_it_opens_under_a_jupyter_server_as_on_binder(browser, server):
    with browser.new_page() as page:
        page.goto(f"{server.url}/voila/render/notebooks/app.ipynb?token={server.token}")
        expect(status(page)).to_contain_text(WINNABLE, timeout=SLOW)


def test_a_move_that_a_break_swallows_can_be_made_again(browser, url):
    with Relay(url) as relay, on_a_phone(browser, relay.url) as page:
        start = match3.parse(board(page).get_attribute("data-position"))
        first, second, _ = match3.solve(start).moves
        position = play(page, start, [first], tap=True)
        expect(status(page)).to_contain_text("won in 2 moves")
        page.wait_for_function("(x) => JSON.stringify(localStorage).includes(x)", arg=str(first))

        relay.go_silent()
        for spot in position.gesture(second).spots:
            lab.cell(page, spot).tap()
        expect(page.locator(".pw-caption:visible")).to_contain_text("not answered")
        relay.cut()
        with page.expect_navigation(timeout=SLOW):
            relay.mend()
        expect(board(page)).to_have_attribute("data-position", str(position), timeout=SLOW)
        play(page, position, [second], tap=True)
