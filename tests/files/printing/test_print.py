import pytest
from matplotlib.colors import to_hex
from pypdf import PdfReader

import puzzlewidgets as pw
from puzzlewidgets import blockgrid, kanoodle, match3
from puzzlewidgets.drawing import canvas, palette
from puzzlewidgets.files.printing.paper import LARGEST_CELL, POINTS
from puzzlewidgets.play.task import task_text

CASCADE = "G.../B.../R.../B.../B.../G.../G.RR"


@pytest.fixture(scope="module")
def table():
    return pw.tabulate(
        [match3.parse(text) for text in [CASCADE, "RB.R", *["RR.R"] * 5]], max_moves=3
    )


def pages(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def test_answers_have_pages_of_their_own(table, tmp_path):
    pw.save(table, tmp_path / "sheet.pdf", title=r"$\x{ <b>")
    first, second, *answers = pages(tmp_path / "sheet.pdf")
    assert r"$\x{ <b>" in first
    assert "1. Clear the board in 1 move." in first
    assert "slides" not in first + second
    assert "Cascade 1" in answers[0]
    assert "2. Impossible within 3 moves" in answers[0]


def test_a_sheet_without_answers_solves_nothing(table, tmp_path, monkeypatch):
    monkeypatch.setattr(type(match3.GAME), "solve", None)
    for puzzles in table, table[["game", "puzzle"]], [match3.parse(CASCADE)]:
        pw.save(puzzles, tmp_path / "sheet.pdf", answers=False, per_page=12, paper="letter")
        assert len(pages(tmp_path / "sheet.pdf")) == 1


def test_an_answer_that_a_limit_stopped_is_reported(tmp_path):
    with pytest.warns(UserWarning, match="left 1 puzzle without an answer"):
        pw.save([match3.generate(seed=1, min_moves=4)], tmp_path / "sheet.pdf", time_limit=0)
    assert "1. Unknown" in pages(tmp_path / "sheet.pdf")[1]


def test_each_form_gets_a_handout_and_the_key_is_apart(table, tmp_path):
    forms = table.head(4).assign(form=["AA", "B", "AA", "B"])
    pw.save(forms, tmp_path / "sheets.pdf", title="Quiz", handout=True, key=tmp_path / "key.pdf")
    first, second = pages(tmp_path / "sheets.pdf")
    start = match3.parse(CASCADE)
    assert ("Quiz: Form B" in first, "Quiz: Form AA" in second) == (True, True)
    for words in "Name", start.instructions(), f"1. {task_text(start, 3, 1)}", "1. 2. 3.":
        assert "".join(words.split()) in "".join(second.split())
    assert "slides" not in first + second
    key = " ".join(pages(tmp_path / "key.pdf"))
    assert "Form B, 1. Impossible" in key
    assert "Form AA, 1. Solved in 1 move" in key


def test_two_names_for_one_form_lose_no_puzzle(table, tmp_path):
    pw.save(table.head(2).assign(form=["A", "Form A"]), tmp_path / "sheets.pdf", handout=True)
    [page] = pages(tmp_path / "sheets.pdf")
    assert [id_ in page for id_ in table["id"].head(2)] == [True, True]


def test_a_handout_finds_the_lengths_that_it_states(tmp_path):
    pw.save([match3.parse(CASCADE)], tmp_path / "sheet.pdf", handout=True)
    [page] = pages(tmp_path / "sheet.pdf")
    assert "1. Clear the board in 1 move." in page


def test_a_sheet_can_hide_what_the_solver_knows(table, tmp_path):
    printed = []
    for row in 0, 1:  # one wins in a move, and the other not at all
        one = table.loc[[row]].assign(id="x")
        pw.save(one, tmp_path / "sheet.pdf", handout=True, lengths=False, max_moves=4)
        printed += pages(tmp_path / "sheet.pdf")
    assert printed[0] == printed[1]
    assert "at most 4 moves" in printed[0]


def test_puzzles_under_different_rules_each_state_theirs(tmp_path):
    boards = [match3.parse("RR.R"), match3.parse("RRR.R", run=4)]
    pw.save(boards, tmp_path / "sheet.pdf", answers=False, per_page=20)
    printed = "".join(pages(tmp_path / "sheet.pdf")[0].split())
    assert len({board.instructions() for board in boards}) == 2
    for number, board in enumerate(boards, 1):
        assert f"For{number}:" + "".join(board.instructions().split()) in printed


@pytest.mark.filterwarnings("error::UserWarning")
def test_a_title_finds_a_font_that_has_its_script(table, tmp_path):
    # DejaVu lacks this kana, but another of matplotlib's own fonts has it.
    pw.save(table.head(1), tmp_path / "sheet.pdf", title="Задачи の", answers=False)
    fonts = PdfReader(tmp_path / "sheet.pdf").pages[0]["/Resources"]["/Font"].values()
    names = [font.get_object()["/BaseFont"] for font in fonts]
    assert [name for name in names if "DejaVuSans" not in name and "Resort" not in name]


def test_a_character_that_no_font_has_gets_one_warning(table, tmp_path, monkeypatch):
    monkeypatch.setattr("puzzlewidgets.files.printing.fonts._fonts", lambda: iter(()))
    with pytest.warns(UserWarning, match="No font on this machine has '題'") as caught:
        pw.save(table.head(1), tmp_path / "sheet.pdf", title="題")
    assert len(caught) == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"handout": True, "answers": True}, "holds no answers"),
        ({"key": "sheet.pdf"}, "a file name of its own"),
        ({"key": "key.csv"}, "must end in .pdf"),
        ({"colour": "red"}, "no option 'colour'. It has title"),
        ({"instructions": "Think. " * 3000}, "no room for the boards"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_options_write_nothing(table, tmp_path, monkeypatch, options, cause):
    monkeypatch.chdir(tmp_path)
    with pytest.raises((ValueError, TypeError), match=cause):
        pw.save(table, "sheet.pdf", **options)
    assert list(tmp_path.iterdir()) == []


def test_labels_are_drawn_within_the_picture():
    scene = kanoodle.PYRAMID.scene()
    bare = pw.core.Scene(scene.size, holes=scene.holes, tray=scene.tray, style=scene.style)
    paths = canvas.shapes(scene, numbers=True).get_paths()
    assert len(paths) == len(canvas.shapes(bare).get_paths()) + 5
    left, top, width, height = canvas.bounds(scene, numbers=True)
    for x, y in (corner for path in paths for corner in path.get_extents().get_points()):
        assert left <= x <= left + width
        assert top <= y <= top + height


def test_an_id_of_zero_is_printed_like_any_other(tmp_path):
    pages = []
    for id_ in 0, 7:
        table = pw.tabulate([match3.parse("G.G.G")]).assign(id=id_)
        pw.save(table, tmp_path / "a.pdf", answers=False)
        pages.append(PdfReader(tmp_path / "a.pdf").pages[0].extract_text())
    assert "7" in pages[1]
    assert pages[0] == pages[1].replace("7", "0")


def test_sixty_puzzles_with_answers_take_under_a_megabyte(tmp_path):
    puzzles = [match3.generate(seed=seed, min_moves=3) for seed in range(60)]
    pw.save(puzzles, tmp_path / "book.pdf")
    assert "60. Solved in" in " ".join(pages(tmp_path / "book.pdf"))
    assert (tmp_path / "book.pdf").stat().st_size < 1_000_000


def test_each_shape_of_a_board_is_printed_in_its_place(tmp_path):
    pw.save([match3.parse("R..R/RBBR")], tmp_path / "sheet.pdf", answers=False)
    [page] = PdfReader(tmp_path / "sheet.pdf").pages
    places = {}
    for operands, operator in page.get_contents().operations:
        if operator == b"rg":
            color = to_hex([float(part) for part in operands])
        elif operator == b"g":
            color = "grey"
        elif operator == b"cm":
            x, y = map(float, operands[4:])
        elif operator == b"Do":
            assert operands[0] in page["/Resources"]["/XObject"]
            places.setdefault(color, []).append((x, y))
    left, top = places[palette.EMPTY_CELL][0]
    cell = LARGEST_CELL * POINTS

    def spots(name):
        return {
            (round((top - y) / cell, 2), round((x - left) / cell, 2))
            for x, y in places[palette.fill(name).lower()]
        }

    assert len(places[palette.EMPTY_CELL]) == 8
    assert spots("red") == {(0, 0), (0, 3), (1, 0), (1, 3)}
    assert spots("blue") == {(1, 1), (1, 2)}


@pytest.mark.parametrize(
    ("start", "example"),
    [
        (match3.parse("RR.R"), "left or right. For example: row 2, column 1, right"),
        (match3.parse("RR.R", vertical=True), "left, right, up or down"),
        (blockgrid.GAME.sample(seed=0), "For example: piece 2, row 3, column 1"),
        (kanoodle.generate(seed=0), "write A in every cell of piece A"),
    ],
    ids=["match3", "vertical", "blockgrid", "kanoodle"],
)
def test_a_handout_shows_how_to_write_a_move(start, example, tmp_path):
    pw.save([start], tmp_path / "sheet.pdf", handout=True)
    assert "".join(example.split()) in "".join(pages(tmp_path / "sheet.pdf")[0].split())


def test_a_campaign_has_chapter_headings_and_level_numbers(table, tmp_path):
    campaign = table.iloc[[2, 0, 3]].assign(chapter=[10, 2, 2], number=[1, 7, 3])
    pw.save(campaign, tmp_path / "levels.pdf", title="Tumble")
    second, tenth, answers = pages(tmp_path / "levels.pdf")
    assert "Tumble: Chapter 2" in second
    assert 0 < second.index("3. Clear the board") < second.index("7. Clear the board")
    assert "Tumble: Chapter 10" in tenth
    assert answers.index("Chapter 2, puzzle 7.") < answers.index("Chapter 10, puzzle 1.")


def test_a_level_of_ones_own_game_states_its_length(own):
    assert task_text(own.Lamps("OO.OO"), 2, 2) == "Solve it in 2 moves."
