import re

import pytest
from playwright.sync_api import expect

import puzzlewidgets as pw
from puzzlewidgets import match3
from puzzlewidgets.core.readable import steps
from puzzlewidgets.core.steps import Step
from tests.browser.lab import board, in_view, status
from tests.lesson.course import definitions, edited, named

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
    expect(view.locator(".pw-picture")).to_have_count(1 + len(SMALL.moves()))
    view.locator(".pw-picture-explored").click()
    expect(board(page)).to_have_attribute("data-position", str(SMALL))
    view.get_by_label("Stride").select_option("layer")
    view.get_by_label("Forward").click()
    expect(expanded).to_have_text(str(1 + stats.layers[1]))
    expect(view.locator(".pw-count-frontier")).to_have_text(str(stats.layers[2]))
    page.keyboard.press("End")
    expect(expanded).to_have_text(str(stats.expanded))
    expect(line).to_contain_text("yield Step.WIN")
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


def test_the_frontier_of_a_star_is_its_heap(notebook):
    page = notebook.run(definitions(), "pw.SearchView(tiles, heuristic=misplaced)")
    view = page.locator(".pw-search")
    view.get_by_label("Last").click()  # most of this heap is never expanded
    front = view.locator(".pw-queue button")
    expect(front).to_have_text([re.compile(r"\d+\+\d=\d+$")] * 8)

    heap = []
    for step, node in steps(named("tiles"), "astar", None, True, named("misplaced")):
        if step is Step.ADD:
            heap.append(node)
        elif step in (Step.EXPAND, Step.SKIP) and node.parent:
            heap.remove(node)
    for place, node in enumerate(sorted(heap, key=lambda node: node.priority)[:8]):
        front.nth(place).click()
        expect(board(page)).to_have_attribute("data-position", str(node.position))


def test_long_sums_fit_under_the_frontier(notebook):
    page = notebook.run(definitions(), "pw.SearchView(maze, heuristic=crow)")
    page.locator(".pw-search").get_by_label("Last").click()
    front = page.locator(".pw-queue button")
    expect(front).to_have_text([re.compile(r"=[\d.]+$")] * 8)
    assert front.evaluate_all("all => all.every((b) => b.scrollWidth <= b.clientWidth)")


def test_a_students_own_search_is_seen_diving(notebook):
    code = edited("bfs", "popleft()", "pop()")
    page = notebook.run(code, f"pw.SearchView({SMALL!r}, algorithm=bfs)")
    view = page.locator(".pw-search")
    for depth in range(3):
        view.get_by_label("Forward").click()
        expect(view.locator(".pw-count-depth")).to_have_text(str(depth))
    view.get_by_label("Stride").select_option("step")
    view.get_by_label("Forward").click()
    expect(view.locator("[aria-current]")).to_contain_text("queue.pop()")
    view.get_by_label("First").click()
    for code in "queue.pop()", "queue.append(":
        view.get_by_label("Forward").click()
        expect(view.locator("[aria-current]")).to_contain_text(code)
    expect(view.locator(".pw-chosen")).to_contain_text("Your bfs")
    expect(status(page)).to_contain_text("a shortest win takes 3")
    expect(page.get_by_label("Visited set")).to_be_disabled()


def test_a_maze_is_flooded(notebook):
    page = notebook.run(definitions(), "pw.SearchView(maze)")
    view = page.locator(".pw-search")
    view.get_by_label("Stride").select_option("layer")
    for _ in range(2):
        view.get_by_label("Forward").click()
    for state, cells in {"explored": 5, "frontier": 8}.items():
        expect(view.locator(f".pw-flood-{state}")).to_have_attribute(
            "d", re.compile(f"^(M[^M]+){{{cells}}}$")
        )
    view.locator(".pw-flood text", has_text="2").first.click()
    expect(board(page)).to_have_attribute("data-position", "3,3")
    view.get_by_label("Drawing").select_option("tree")
    expect(view.locator(".pw-tree")).to_be_visible()


@pytest.mark.parametrize(
    "puzzle", [repr(SMALL), "match3.generate(size=(12, 12), seed=1), max_moves=2", "maze"]
)
def test_it_fits(notebook, puzzle):
    page = notebook.run(definitions(), f"pw.SearchView({puzzle})")
    view = page.locator(".pw-search")
    view.get_by_label("Forward").click()
    main = [view.locator(".pw-toolbar"), view.locator(".pw-story"), board(page)]
    rest = [status(page), view.locator(".pw-canvas"), view.locator(".pw-queue")]
    for width, height, parts in (1366, 650, rest), (700, 650, rest[1:]), (390, 844, rest[1:]):
        page.set_viewport_size({"width": width, "height": height})
        in_view(page, *main, *parts)


# Each text with letters or digits, and its size on screen. An SVG scales the text inside it.
TEXT_SIZES = """(view) => [...view.querySelectorAll("*")].flatMap((part) => {
    const text = [...part.childNodes].map((child) => child.nodeValue ?? "").join("");
    if (!/[\\p{L}\\p{N}]/u.test(text) || !part.checkVisibility()) return [];
    const scale = part.getScreenCTM?.().a ?? part.currentCSSZoom;
    return [[text, parseFloat(getComputedStyle(part).fontSize) * scale]];
})"""


@pytest.mark.parametrize("puzzle", [repr(SMALL), "maze", "tiles, heuristic=misplaced"])
def test_no_text_is_below_twelve_pixels(notebook, puzzle):
    page = notebook.run(definitions(), f"pw.SearchView({puzzle})")
    view = page.locator(".pw-search")
    expect(view.locator(".pw-comparison")).to_contain_text("A*")
    for width, height in (1366, 650), (700, 650), (390, 844):
        page.set_viewport_size({"width": width, "height": height})
        for step in "First", "Forward", "Forward":
            view.get_by_label(step).click(force=True)
            sizes = view.evaluate(TEXT_SIZES)
            assert len(sizes) > 50
            assert [text for text, size in sizes if size < 11.95] == []
        story = view.locator(".pw-story")
        assert story.evaluate("(story) => story.scrollHeight <= story.clientHeight")
