"""Files that people typed, or that cost far more to read than their size suggests."""

import csv
import json
import tracemalloc
import zipfile

import openpyxl
import pytest

import puzzlewidgets as pw
from puzzlewidgets import blockgrid, match3
from puzzlewidgets.core import progress
from tests.cases import FOLDER

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "ignore:.*known by shape")
TWO = ["..B/RRB", "B.R/BBR"]


def load(path, content, **options):
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return pw.load(path, **options)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "..B/RRB\r\n\r\nb.r/bbr"),
        ("a.csv", '\ufeff"..B/RRB",,\n,,\nB.R/BBR,,\n'),
        ("a.txt", "\n..B\nRRB\n\nB.R\nBBR\n"),
        ("a.txt", "0 0 2\n1 1 2\n\n\n2 0 1\n2 2 1"),
        ("a.csv", ",,B\nR,R,B\n,,\nB,,R\nB,B,R"),
        ("a.json", '["..B/RRB", [[2, 0, 1], [2, 2, 1]]]'),
    ],
)
def test_a_list_needs_no_header(tmp_path, name, content):
    assert list(load(tmp_path / name, content, game=match3)["puzzle"]) == TWO


@pytest.mark.parametrize(
    "content",
    [
        "# from the pilot\n..B\nRRB\n\nB.R\nBBR",
        "Puzzle 1\n..B\nRRB\nPuzzle 2:\nB.R\nBBR",
        "1. ..B/RRB\n2) B.R/BBR",
        "1. ..B\n   RRB\n2. B.R\nBBR",
        "..B\nRRB\n---\nB.R\nBBR",
        "..B\nRRB\n\n-----\n\nB.R\nBBR\n\n=====",
        "..B/RRB\n---\nB.R/BBR",
    ],
)
def test_numbers_comments_and_dividers_are_no_puzzles(tmp_path, content):
    assert list(load(tmp_path / "a.txt", content, game=match3)["puzzle"]) == TWO


def test_cells_that_look_like_notes_stay_cells(tmp_path):
    table = load(tmp_path / "a.txt", "---\nRRB\n\n---\nBBR", game=match3)
    assert list(table["puzzle"]) == [".../RRB", ".../BBR"]


def test_a_typed_list_splits_into_forms_as_the_error_advises(tmp_path):
    table = load(tmp_path / "a.txt", "R.RR\n\nBB.B", game=match3)
    with pytest.raises(ValueError, match="tabulate"):
        pw.split_forms(table, forms=2)
    assert set(pw.split_forms(pw.tabulate(table), forms=2)["form"]) == {"A", "B"}


def test_a_workbook_needs_no_header(tmp_path):
    for rows in [[text] for text in TWO], [[None, None, "B"], "RRB", [], ["B", None, "R"], "BBR"]:
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(list(row))
        book.save(tmp_path / "a.xlsx")
        assert list(pw.load(tmp_path / "a.xlsx", game=match3)["puzzle"]) == TWO


def test_a_board_and_its_pieces_are_one_puzzle(tmp_path):
    one = "#..#\n..##\n....\n....\n\n.##\n##.\n\n###\n"
    table = load(tmp_path / "a.txt", f"{one}\n\n{one}", game=blockgrid)
    assert list(table["puzzle"]) == ["#..#/..##/..../.... .##/##. ###"] * 2


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("..B\nRRB", "rows of one grid, or a puzzle each"),
        ("Boards\n..B/RRB", "Row 1, 'Boards', could be a title"),
        ("..B/RRB\n\nR/.", "Row 3: .* floating"),
        ("..B\nRRB\n\nR..\n.BB", "Row 4: .* floating"),
        ("# pilot\n..B\nRRB", "rows of one grid, or a puzzle each"),
        ("1. ..B\nRRB\n2. R..\n.BB", "Row 3: .* floating"),
        ("..B/RRB,easy\nB.R/BBR,hard", "other columns needs a header"),
    ],
)
def test_a_doubtful_list_is_refused(tmp_path, content, cause):
    with pytest.raises(ValueError, match=cause):
        load(tmp_path / "a.txt", content, game=match3)
    with pytest.raises(ValueError, match="pass game=match3"):
        pw.load(tmp_path / "a.txt")


@pytest.mark.parametrize("case", json.loads((FOLDER / "typed.json").read_text("utf-8")))
def test_a_cell_is_read_as_the_game_reads_it(tmp_path, case):
    row = {"game": case["game"], "puzzle": case["typed"]}
    (tmp_path / "a.json").write_text(json.dumps([row]))
    if isinstance(case["typed"], str):
        with (tmp_path / "a.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([row, row.values()])
    for path in tmp_path.iterdir():
        try:
            assert list(pw.load(path)["puzzle"]) == [case["clean"]]
        except ValueError as error:
            assert case["or_refused"] in str(error)


def test_spaces_that_begin_a_cell_are_part_of_the_board(tmp_path):
    table = load(tmp_path / "a.csv", "game,puzzle\nmatch3,  B/ RB/BRR")
    assert list(table["puzzle"]) == ["..B/.RB/BRR"]


def test_spaces_after_the_commas_change_nothing(tmp_path):
    table = load(tmp_path / "a.csv", "game, puzzle, notes, fewest\nmatch3, ..B/RRB, '=x, 2")
    assert list(table.loc[0, ["puzzle", "notes", "fewest"]]) == ["..B/RRB", "=x", 2]


def test_a_status_of_ones_own_in_a_stored_file_is_kept(tmp_path):
    with pytest.warns(UserWarning, match="Row 2, column status: 'draft' is not"):
        table = load(tmp_path / "a.csv", "game,puzzle,status,format_version\nmatch3,R,Draft,1")
    assert table.loc[0, "status"] == "Draft"


def test_a_rule_in_a_column_alone_gets_a_warning(tmp_path):
    with pytest.warns(UserWarning, match="Row 3, column run: .* add run=4 to its text"):
        load(tmp_path / "a.csv", "puzzle,run\nRR.R run=4,4\nRR.R,4", game=match3)


@pytest.mark.parametrize(
    ("note", "encoding"),
    [("трудная", "cp1251"), ("да", "cp1251"), ("δύσκολο", "cp1253"), ("bardzo miła", "cp1250")],
)
def test_a_doubtful_encoding_is_reported_and_can_be_given(tmp_path, note, encoding):
    content = f"game,puzzle,notes\nmatch3,RR.R,{note}".encode(encoding)
    with pytest.warns(UserWarning, match="read as Windows-1252. .* encoding="):
        load(tmp_path / "a.csv", content)
    assert load(tmp_path / "a.csv", content, encoding=encoding).loc[0, "notes"] == note
    for wrong, cause in ("utf-8", "not text in utf-8"), ("klingon", "no text encoding called"):
        with pytest.raises(ValueError, match=cause):
            load(tmp_path / "a.csv", content, encoding=wrong)


def test_western_text_is_read_with_one_warning(tmp_path):
    note = "Größe – solução ½ 5 € ¿qué? l’été"
    content = f"puzzle,notes\nRR.R,{note}".encode("cp1252")
    with pytest.warns(UserWarning, match="read as Windows-1252") as warned:
        table = load(tmp_path / "a.csv", content, game=match3)
    assert len(warned) == 1
    assert table.loc[0, "notes"] == note


def far_cells(path, value, rows=400):
    book = openpyxl.Workbook()
    book.active.append(["game", "puzzle"])
    for number in range(2, rows + 2):
        book.active.append(["match3", "RR.R"])
        book.active.cell(number, 16_384, value).number_format = "0.0"
    book.save(path)
    return path


def test_empty_cells_far_to_the_right_cost_nothing(tmp_path):
    pw.load(path := far_cells(tmp_path / "a.xlsx", None))
    tracemalloc.start()
    rows, (_, peak) = len(pw.load(path)), tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert rows == 400
    assert peak < rows * 16_384  # a byte for each cell that is not there


def test_a_table_far_larger_than_its_file_is_refused(tmp_path):
    far_cells(tmp_path / "a.xlsx", 1)
    (tmp_path / "a.json").write_text(json.dumps([{"puzzle": "R", n: 1} for n in range(900)]))
    (tmp_path / "a.csv").write_text(f"puzzle,{','.join(map(str, range(900)))}\n" + "R\n" * 900)
    for path in tmp_path.iterdir():
        with pytest.raises(ValueError, match="over 500,000 cells, and under a tenth"):
            pw.load(path, game=match3)
    with pytest.raises(ValueError, match="20,001 columns, past the limit of 16,384"):
        load(tmp_path / "b.json", json.dumps([dict.fromkeys(["puzzle", *range(20_000)])]))
    with zipfile.ZipFile(tmp_path / "a.xlsx", "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding.xml", " " * 12_000_000)
    with pytest.raises(ValueError, match=r"Unpacked, the workbook is 12 MB, past the limit of 10"):
        pw.load(tmp_path / "a.xlsx")


def test_long_work_shows_progress(tmp_path, monkeypatch, capsys):
    table = load(tmp_path / "a.txt", "\n".join(TWO), game=match3)
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    for work, doing in [
        (lambda **x: pw.save(table, tmp_path / "a.xlsx", **x), "rows written"),
        (lambda **x: pw.load(tmp_path / "a.xlsx", **x), "rows read"),
        (lambda **x: pw.save(table, tmp_path / "a.pdf", **x), "rows solved"),
    ]:
        work(progress=False)
        assert capsys.readouterr().err == ""
        work()
        assert doing in capsys.readouterr().err


@pytest.mark.parametrize(
    ("content", "row"),
    [
        ((FOLDER / "level_under_a_count.txt").read_text(), 1),
        ("2\n.....\n.B...\nRRBRB", 1),
        ("00000\n02000\n11212\n12", 4),
        ("3 5\n0 0 0 0 0\n0 2 0 0 0\n1 1 2 1 2", 1),
        ("2\n..B/RRB\nB.R/BBR", 1),
        ("2\n\n..B\nRRB\n\n3\n\nB.R\nBBR", 1),
    ],
)
def test_a_count_is_no_puzzle(tmp_path, content, row):
    with pytest.raises(ValueError, match=f"Row {row}, .* looks like a count"):
        load(tmp_path / "a.txt", content, game=match3)


@pytest.mark.parametrize("content", ["R..\n.BB", "..B\nRRB\nRB", "RR.R\nB.BB"])
def test_lines_that_may_be_a_faulty_grid_get_a_warning(tmp_path, content):
    with pytest.warns(UserWarning, match="Rows 1 and 2 were read as one-row puzzles"):
        table = load(tmp_path / "a.txt", content, game=match3)
    assert list(table["puzzle"]) == content.split()
    assert load(tmp_path / "a.txt", f"puzzle\n{content}", game=match3).equals(table)
