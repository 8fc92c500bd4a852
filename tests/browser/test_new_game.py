from playwright.sync_api import expect

from tests.browser.lab import board, button, cell, drag, status
from tests.test_docs import ROOT, examples

GAME, *LATER = examples(ROOT / "docs/adding-a-game.md")
SLIDE = next(code for code in LATER if "class Slide" in code)


def test_the_docs_tiny_game_gets_the_widgets_and_parallel_sweeps(notebook):
    page = notebook.run(GAME, "pw.Explorer(Lights)", "pw.SearchView(Lamps('O..O'))")
    notebook.drag_slider("lamps", 4)
    page.get_by_label("Puzzle text").first.fill("oo.oo")
    button(page, "Load").click()
    expect(status(page)).to_contain_text("Solved in 2 moves")
    page.get_by_role("tab", name="Play").click()
    expect(status(page)).to_contain_text("Can be won")
    cell(page, (0, 0)).click()
    expect(board(page)).to_have_attribute("data-position", "...OO")
    cell(page, (0, 4)).click()
    expect(status(page)).to_contain_text("No solution is shorter")
    page.locator(".pw-search").get_by_label("Last").click()
    expect(page.locator(".pw-won")).to_be_visible()
    sweep = "pw.sweep(Lights, samples=9, workers={}, progress=False)"
    assert notebook.ask(f"{sweep.format(2)}.equals({sweep.format(1)})")


def test_the_docs_long_pieces_can_be_dragged_by_any_cell(notebook):
    page = notebook.run(GAME, SLIDE)
    expect(status(page)).to_contain_text("Can be won")
    drag(page, cell(page, (2, 2)), cell(page, (2, 3)))  # no piece is there
    drag(page, cell(page, (1, 1)), cell(page, (2, 1)))
    expect(board(page)).to_have_attribute("data-position", "..B./..B./AA..")
    for column in 0, 1:
        drag(page, cell(page, (2, column)), cell(page, (2, column + 1)))
        row = "." * (column + 1) + "AA" + "." * (1 - column)
        expect(board(page)).to_have_attribute("data-position", f"..B./..B./{row}")
    expect(status(page)).to_contain_text("Solved in 3 moves")
