import re

from playwright.sync_api import expect

from tests.browser import lab

VIEW = 'view = pw.SweepView(match3, x="blocks", y="colors", max_moves=3, samples={})\nview'


def cell(page, blocks, colors):
    return page.get_by_role("button", name=f"Blocks {blocks}, Colors {colors}:")


def test_a_click_or_a_key_shows_a_cells_boards_to_step_through(notebook):
    page = notebook.run(VIEW.format(20))
    rate = notebook.ask("pw.solvability(view.table.query('blocks == 9 and colors == 3')).rate[0]")
    cell(page, 9, 3).click()
    expect(cell(page, 9, 3)).to_contain_text(f"{rate:.0%}")
    expect(page.locator(".pw-readout")).to_have_text(re.compile("Blocks 9.*interval.*20 boards"))

    def expect_the_first_boards_of(query):
        for pane, status in ("solvable", "solved"), ("impossible", "impossible"):
            puzzle = notebook.ask(
                f"view.table.query('{query} and status == \"{status}\"').puzzle.iloc[0]"
            )
            expect(page.locator(f".pw-{pane} [role=grid]")).to_have_attribute(
                "data-position", puzzle
            )

    expect_the_first_boards_of("blocks == 9 and colors == 3")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowLeft")
    expect(cell(page, 7, 2)).to_be_focused()
    expect_the_first_boards_of("blocks == 7 and colors == 2")
    board = page.locator(".pw-solvable [role=grid]")
    lab.in_view(page, page.locator(".pw-rate-map"), page.locator(".pw-solvable .pw-toolbar"))
    board.click()
    page.keyboard.press("End")
    expect(board).to_have_attribute("data-position", re.compile(r"^[./]+$"))


def test_the_map_answers_a_slider_while_it_sharpens_and_can_be_stopped(notebook):
    page = notebook.run(VIEW.format(10**6))
    expect(lab.status(page)).to_contain_text("Tried")
    expect(cell(page, 6, 2).locator("b")).to_have_text(re.compile(r"^9\d%$"))
    notebook.drag_slider("max_moves", 1)
    expect(cell(page, 6, 2).locator("b")).to_have_text(re.compile(r"^1\d%$"))
    lab.button(page, "Cancel").click()
    expect(lab.status(page)).to_contain_text("Stopped at")
    assert notebook.ask("view.table.max_moves.unique().tolist()") == [1]


def test_a_key_explains_the_marks_that_the_map_shows(notebook):
    page = notebook.run(VIEW.format(2))
    expect(page.locator(".pw-map-key")).to_have_text(
        "Hatched: fewer than 30 boards, so the rate is rough. × No such board can exist."
    )
    page = notebook.run("pw.SweepView(match3, x='blocks', y='colors', blocks=[6], colors=[2])")
    expect(lab.status(page)).to_contain_text("100 boards:")
    expect(page.locator(".pw-map-key")).to_be_empty()


def test_a_map_that_opens_before_its_first_boards_does_not_stay_dim(notebook):
    hold = "import threading; go = threading.Event()\n"
    hold += "class Held(pw.SweepView):\n"
    hold += "    def _sweep(self, *given): go.wait(); return super()._sweep(*given)\n"
    page = notebook.run(hold + VIEW.format(2).replace("pw.SweepView", "Held"))
    dimmed = page.locator(".pw-stale .pw-rate-map")
    expect(dimmed).to_be_visible()
    notebook.ask("go.set()")
    expect(lab.status(page)).to_contain_text("44 boards")
    expect(dimmed).to_have_count(0)


def test_a_cells_boards_are_beside_the_map_on_a_laptop_with_the_file_browser_open(notebook):
    page = notebook.run(VIEW.format(20))
    page.set_viewport_size({"width": 1366 - 250, "height": 650})
    boards = [page.locator(f".pw-{pane} [role=grid]") for pane in ("solvable", "impossible")]
    lab.in_view(page, page.locator(".pw-rate-map"), *boards)
