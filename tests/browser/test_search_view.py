from playwright.sync_api import expect

import puzzlewidgets as pw
from puzzlewidgets import match3
from tests.browser.lab import board, status

SMALL = match3.parse(".RR/.BB/.BR")


def test_scrub_a_search(notebook):
    page = notebook.run(f"pw.SearchView({SMALL!r})")
    view, stats = page.locator(".pw-search"), pw.readable_solve(SMALL).stats
    expanded, line = view.locator(".pw-count-expanded"), view.locator("[aria-current]")
    view.get_by_label("Forward").click()
    expect(view.locator(".pw-queue button")).to_have_count(stats.layers[1])
    expect(view.locator(".pw-count-duplicates")).to_have_text("1")
    view.locator(".pw-queue button").first.click()
    expect(board(page)).to_have_attribute("data-position", str(SMALL.play(SMALL.moves()[0])))
    root = view.locator(".pw-tree .pw-node-current").bounding_box()
    page.mouse.click(root["x"] + root["width"] / 2, root["y"] + root["height"] / 2)
    expect(board(page)).to_have_attribute("data-position", str(SMALL))
    view.get_by_label("Stride").select_option("layer")
    view.get_by_label("Forward").click()
    expect(expanded).to_have_text(str(1 + stats.layers[1]))
    expect(view.locator(".pw-count-frontier")).to_have_text(str(stats.layers[2]))
    page.keyboard.press("End")
    expect(expanded).to_have_text(str(stats.expanded))
    expect(line).to_contain_text("yield Event.WIN")
    expect(view.locator(".pw-won")).to_be_visible()
    expect(view.locator(".pw-comparison tr")).to_have_count(5)

    page.get_by_label("Visited set").uncheck()
    page.locator(".pw-choices select").select_option(label="Iterative deepening")
    other = pw.readable_solve(SMALL, algorithm="iddfs", visited=False).stats.expanded
    expect(view.locator(".pw-source")).to_contain_text("def iterative_deepening")
    view.get_by_label("Last").click()
    expect(expanded).to_have_text(str(other))
    expect(view.locator(".pw-count-duplicates")).to_have_text("0")


def test_a_large_search_is_folded_and_fetches_its_boards(notebook):
    large = match3.generate(min_moves=5, seed=1)
    page = notebook.run(f"pw.SearchView({large!r}, max_moves=5)")
    expect(status(page)).to_contain_text("Solved in 5 moves")
    page.locator(".pw-search").get_by_label("Last").click()
    expect(page.get_by_text("folded into counts")).to_be_visible()
    expect(board(page)).to_have_attribute("data-position", str(match3.solve(large).positions[-2]))
