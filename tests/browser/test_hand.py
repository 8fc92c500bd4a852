"""Pieces and blocks in the hand: by mouse, touch and keys, under each kind of rule."""

import re

import pytest
from playwright.sync_api import expect

from puzzlewidgets import blockgrid, kanoodle, match3
from puzzlewidgets.drawing.scene_json import gesture_json, scene_json
from puzzlewidgets.web.bundler import expression
from tests.browser.lab import board, button, cell, drag, lag, lay, status

CASE = kanoodle.shake(pieces=0)
PYRAMID = kanoodle.PYRAMID


def held(page):
    return page.locator(".pw-tray [aria-pressed=true]")


def shows(page, position):
    expect(board(page)).to_have_attribute("data-position", str(position))


def orient(page, gesture, flip, turn):
    """Flip and turn the held piece until it stands as the gesture has it."""
    plane, number = gesture.way.rsplit(" ", 1)
    for change, wanted in (flip, plane), (turn, f"{plane}, turn {number}"):
        for _ in range(8):
            if wanted not in page.locator(".pw-caption").inner_text():
                change()


def swipe(page, source, target):
    """Drag with a finger."""
    touch = page.context.new_cdp_session(page)
    boxes = [part.bounding_box() for part in (source, target)]
    start, end = ([{"x": b["x"] + b["width"] / 2, "y": b["y"] + b["height"] / 2}] for b in boxes)
    for kind, points in ("touchStart", start), ("touchMove", end), ("touchEnd", []):
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    touch.detach()


def test_a_held_piece_goes_back_and_a_placed_one_can_be_dragged(notebook):
    page = notebook.run("pw.Player(kanoodle.shake(pieces=0), assist=False)")
    square = page.locator("button[data-piece=K]")
    for put_back in square.click, square.tap, button(page, "Put back").tap:
        square.tap()
        expect(held(page)).to_have_count(1)
        put_back()
        expect(held(page)).to_have_count(0)

    def at(row, column):
        spots = [f"r{row + down}c{column + across}" for down in (0, 1) for across in (0, 1)]
        return CASE.replay("-".join(["K", *spots]))

    for move in (lambda *ends: drag(page, *ends)), (lambda *ends: swipe(page, *ends)):
        move(square, cell(page, (0, 0)))
        shows(page, at(0, 0))
        move(cell(page, (1, 1)), cell(page, (3, 6)))  # it stays under the finger that took it
        shows(page, at(2, 5))
        move(cell(page, (2, 5)), page.locator("button[data-piece=A]"))
        shows(page, CASE)
        expect(held(page)).to_have_count(0)

    button(page, "Undo").click()
    shows(page, at(2, 5))
    cell(page, (2, 5)).tap()
    shows(page, CASE)
    expect(held(page)).to_have_attribute("data-piece", "K")
    expect(page.locator(".pw-ghost")).to_have_count(0)
    cell(page, (1, 1)).hover()
    expect(page.locator(".pw-ghost .pw-face").first).to_have_css("outline-style", "dashed")


def test_a_hint_leaves_every_solution_to_browse_and_each_opens_finished(notebook):
    case = kanoodle.shake(pieces=3, seed=6)
    first, second = kanoodle.solutions(case)
    page = notebook.run(f"pw.Player({case!r})")
    button(page, "Hint").click()
    expect(status(page)).to_contain_text("Without the hinted pieces, it has 2 solutions")
    button(page, "Show solution").click()
    shows(page, first)
    button(page, "Next").click()
    shows(page, second)
    page.get_by_label("Solution", exact=True).fill("0")
    page.keyboard.press("Enter")
    shows(page, first)


def test_vertical_swaps_by_drag_clicks_touch_and_keys(notebook):
    start = match3.parse("BRB/RBR", vertical=True)
    page = notebook.run(f"pw.Player({start!r}, assist=False)")
    upper, lower = cell(page, (0, 1)), cell(page, (1, 1))

    def by_keys():
        for key in "ArrowLeft", "ArrowLeft", "ArrowUp", "ArrowRight", "Enter", "ArrowDown":
            page.keyboard.press(key)

    for swap in (
        lambda: drag(page, lower, upper),
        lambda: (upper.click(), lower.click()),
        lambda: swipe(page, upper, lower),
        by_keys,
    ):
        swap()
        expect(status(page)).to_contain_text("Solved in 1 move")
        button(page, "Restart").click()
        shows(page, start)


def test_hands_of_one_to_five(notebook):
    starts = [blockgrid.parse("..../.... # ## ### #/# ##/## ####", hand=n) for n in range(1, 6)]
    page = notebook.run(f"pw.Player({starts!r}, assist=False)")
    for size, start in enumerate(starts, 1):
        expect(page.locator("button.pw-piece")).to_have_count(size)
        lay(page, start.gesture(move := start.moves()[-1]))
        shows(page, start.play(move))
        button(page, "Next puzzle").click(force=True)


@pytest.mark.parametrize("kit", ["pentominoes", {"P": "##/#.", "Q": "###", "Z": "######"}])
def test_other_kits(notebook, kit):
    start = kanoodle.shake(pieces=0, kit=kit, outline=(6, 10) if kit == "pentominoes" else (2, 6))
    result = kanoodle.solve(start)
    page = notebook.run(f"pw.Player({start!r}, assist=False)")
    for move, after in zip(result.moves[:3], result.positions[1:], strict=False):
        lay(page, start.gesture(move))
        shows(page, after)


def test_a_pointer_can_reach_every_placement_on_the_pyramid(browser):
    gestures = [gesture_json(PYRAMID.gesture(move)) for move in PYRAMID.moves()]
    reached = f"""([scene, legal]) => legal.filter(({{ piece, spots, way }}) => {{
        const {{ Piece }} = {expression("web/piece.js")};
        const held = new Piece({{ name: piece, spots, way }}).allow(legal);
        return spots.some((spot) => String(held.landing(spot, scene)) === String(spots));
    }}).length"""
    with browser.new_page() as page:
        assert page.evaluate(reached, [scene_json(PYRAMID.scene()), gestures]) == 1646


def test_standing_pieces_go_on_the_pyramid_by_mouse_touch_and_keys(notebook):
    page = notebook.run("pw.Player(kanoodle.PYRAMID, assist=False)")
    expect(page.locator(".pw-label")).to_have_text([text for _, text in PYRAMID.scene().labels])
    move = next(move for move in PYRAMID.moves() if (1, 0) in PYRAMID.gesture(move).spots)
    gesture, top = PYRAMID.gesture(move), cell(page, (1, 0))
    piece = page.locator(f"button[data-piece={gesture.piece}]")

    def press(*keys):
        return lambda: [page.keyboard.press(key) for key in keys]

    for take, flip, turn, place in (
        (piece.click, press("f"), press("r"), top.click),
        (piece.tap, button(page, "Flip").tap, button(page, "Turn").tap, top.tap),
        (press("n"), press("f"), press("r"), press(*["ArrowUp"] * 9, "ArrowDown", "Enter")),
    ):
        take()
        orient(page, gesture, flip, turn)
        place()
        shows(page, PYRAMID.play(move))
        button(page, "Restart").click()
        shows(page, PYRAMID)
    button(page, "Redo").click()
    shows(page, PYRAMID.play(move))
    drag(page, top, cell(page, (7, 7)))
    expect(board(page)).to_have_attribute("data-position", re.compile(rf"^\.\|.*{gesture.piece}"))


def test_a_piece_dragged_on_the_pyramid_lands_even_while_the_kernel_lags(notebook):
    move = next(move for move in PYRAMID.moves() if (1, 0) in PYRAMID.gesture(move).spots)
    gesture = PYRAMID.gesture(move)
    page = notebook.run(f"player = pw.Player(kanoodle.PYRAMID, assist=False)\n{lag(0.6)}player")
    page.locator(f"button[data-piece={gesture.piece}]").click()
    orient(page, gesture, button(page, "Flip").click, button(page, "Turn").click)
    cell(page, (1, 0)).click()
    shows(page, PYRAMID.play(move))
    drag(page, cell(page, (1, 0)), cell(page, (7, 7)))
    expect(board(page)).to_have_attribute("data-position", re.compile(rf"^\.\|.*{gesture.piece}"))
    expect(held(page)).to_have_count(0)


def test_a_quick_drag_in_the_pyramids_editor_moves_a_piece_and_takes_none_out(notebook):
    start = PYRAMID.replay("A-l0r0c0-l1r0c0-l1r1c1-l2r2c2")
    page = notebook.run(f"pw.Player({start!r}, edit=True)")
    shows(page, start)
    swipe(page, cell(page, (9, 9)), cell(page, (1, 0)))  # from an empty cell, onto the piece
    swipe(page, cell(page, (1, 0)), cell(page, (9, 5)))  # standing so, it cannot cover that corner
    expect(board(page)).to_have_attribute("data-position", re.compile(r"^\.\|.*A"))
    expect(held(page)).to_have_count(0)
    button(page, "Undo").click()
    shows(page, start)


def test_a_tap_on_either_middle_of_a_gap_fills_it(notebook):
    start = blockgrid.parse("....../#....# ####")
    page = notebook.run(f"pw.Player({start!r}, assist=False)")
    for column in 2, 3:
        page.locator("button.pw-piece").tap()
        cell(page, (1, column)).tap()
        expect(status(page)).to_contain_text("Solved in 1 move")
        button(page, "Restart").tap()
        shows(page, start)
