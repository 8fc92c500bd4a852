import csv
import io
import re
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

import puzzlewidgets as pw
from puzzlewidgets import cli, match3
from puzzlewidgets.files import disk
from puzzlewidgets.files.tables import csv_format
from tests.cases import FOLDER

SAMPLES = Path(__file__).parent / "samples"
FORMATS = ["csv", "xlsx", "json"]
RISKY = [
    "=1+1",
    "+1",
    "-2",
    "@SUM(A1)",
    "'=x",
    "007",
    "1,5",
    "TRUE",
    " a ",
    "two\nlines",
    "#N/A",
    "é;\"'",
]


@pytest.fixture(scope="module")
def table():
    vary = {"blocks": [6, 9]}
    rows = pw.sweep(
        match3, vary=vary, colors=2, size=(5, 4), max_moves=3, samples=3, grade=True, progress=False
    )
    return rows.assign(notes="café", score=[1.5, 2.25, 0.1 + 0.2, None, 1e-20, 4.0], seen=True)


def again(table, path):
    pw.save(table, path)
    return pw.load(path)


@pytest.mark.parametrize("suffix", FORMATS)
def test_round_trip(table, tmp_path, suffix):
    assert_frame_equal(again(table, tmp_path / f"set.{suffix}"), table, check_exact=True)
    assert list(again(table.head(0), tmp_path / f"none.{suffix}").columns) == list(table.columns)


@pytest.mark.parametrize("suffix", FORMATS)
def test_version_1_files_open_whole(suffix):
    table = pw.load(SAMPLES / f"v1.{suffix}")
    assert_frame_equal(table, pw.load(SAMPLES / "v1.json"))
    assert table.shape == (6, 22)
    assert table.loc[0, ["size", "stack_probability", "notes"]].tolist() == [(5, 4), 0.75, "=café"]
    assert pw.verify(table) == []


@pytest.mark.parametrize("suffix", FORMATS)
@pytest.mark.parametrize("text", RISKY)
def test_text_comes_back_unchanged(table, tmp_path, suffix, text):
    marked = table.assign(**{"id": text, "notes": text, text: 1})
    assert_frame_equal(again(marked, tmp_path / f"set.{suffix}"), marked)


@pytest.mark.slow
@settings(max_examples=80)
@given(text=st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0"), min_size=1))
def test_any_text_survives_a_csv(table, tmp_path_factory, text):
    marked = table.head(1).assign(notes=text)
    assert again(marked, tmp_path_factory.mktemp("text") / "set.csv").loc[0, "notes"] == text


def test_a_spreadsheet_sees_no_formula(table, tmp_path):
    marked = table.assign(notes=RISKY[:6], **{"=header": 1})
    for suffix in "csv", "xlsx":
        pw.save(marked, tmp_path / f"set.{suffix}")
    with (tmp_path / "set.csv").open(encoding="utf-8-sig") as file:
        assert not [
            cell for row in csv.reader(file) for cell in row if cell.startswith(tuple("=+-@"))
        ]
    page = openpyxl.load_workbook(tmp_path / "set.xlsx").active
    assert "f" not in {cell.data_type for row in page for cell in row}


def test_a_failed_save_leaves_the_old_file_whole(table, tmp_path, monkeypatch):
    path = tmp_path / "set.csv"
    pw.save(table, path)
    before = path.read_bytes()

    def fill_the_disk(path, *_):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(csv_format, "write", fill_the_disk)
    with pytest.raises(OSError, match=r"No space left.*set\.csv"):
        pw.save(table, path)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


@pytest.mark.filterwarnings("ignore:.*read as Windows-1252")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize(
    ("delimiter", "mark"), [(",", "."), (",", ","), (";", ","), ("\t", ","), ("\t", ".")]
)
def test_files_as_people_save_them(table, tmp_path, encoding, delimiter, mark):
    pw.save(table, path := tmp_path / "set.csv")
    header, *rows = csv.reader(path.read_text("utf-8-sig").splitlines())
    header = [
        n if n in ("notes", "score", "seen") else f" {n.replace('_', ' ').title()} " for n in header
    ]
    rows = [[re.sub(r"^(\d+)\.(\d+)$", rf"\1{mark}\2", cell) for cell in row] for row in rows]
    text = io.StringIO()
    lines = [["Puzzles, week 3"], [], header, *rows[:2], [""] * len(header), *rows[2:], []]
    csv.writer(text, delimiter=delimiter).writerows(lines)
    path.write_bytes(text.getvalue().encode(encoding))
    assert_frame_equal(pw.load(path), table)


def test_a_typed_list_needs_only_puzzles(tmp_path):
    (path := tmp_path / "mine.csv").write_text("Puzzle\nrr.r\nR...R...R\n")
    table = pw.load(path, game=match3)
    assert list(table["puzzle"]) == ["RR.R", "R...R...R"]
    assert set(table["status"]) == {"unknown"}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "", "No header row"),
        ("a.csv", "puzzle\nRR.R", "Row 2, column game: no game is named"),
        ("a.csv", "title\n\ngame,puzzle\nmatch3,R/.", "Row 4, column puzzle: .* floating"),
        ("a.csv", "game,puzzle\nchess,R", "Row 2, column game: .*no game called 'chess'"),
        (
            "a.csv",
            "game,puzzle,fewest\nmatch3,R,two",
            "Row 2, column fewest: 'two' is not a number",
        ),
        ("a.csv", "game,puzzle,fewest\nmatch3,R,2.5", "not a whole number"),
        ("a.csv", "game;puzzle;expanded\nmatch3;R;1.234", "Row 2, .*decimal or thousands"),
        ("a.csv", "game,puzzle,status\nmatch3,R,maybe", "Row 2, column status"),
        ("a.csv", "game,puzzle\nmatch3,R,3", "Row 2 has 3 cells"),
        ("a.csv", 'game,puzzle\nmatch3,"R\nmatch3,B', "Row 2 has a stray or unclosed quote"),
        ("a.csv", "game,puzzle,Seed,SEED\nmatch3,R,1,2", "two columns called 'seed'"),
        ("a.csv", "game,puzzle,format_version\nmatch3,R,3", "newer than this"),
        ("a.csv", "positions,colors\n__import__('os').abort(),['red']", "Row 2: positions is not"),
        ("a.json", '{"puzzles": [\n{]}', "Line 2 is not valid JSON"),
        ("a.csv", "game,puzzle,seed\nmatch3,R,7\nmatch3,R,1.23457E+17", "Row 3, .* been rounded"),
        ("a.csv", 'game,puzzle,"column_types={""a"\nmatch3,R', "column_types header is damaged"),
        ("a.json", '[{"game": "match3", "puzzle": 1101}]', "Row 1, .*stored as a number"),
        ("a.json", '[{"game": "match3", "puzzle": {"a": 1}}]', "Row 1, column puzzle"),
        ("a.json", '[{"puzzle": "R", "a": 1, "a": 2}]', "'a' is given twice"),
        ("a.json", "[" * 100_000, "nested too deeply"),
        ("a.xlsx", "game,puzzle", "not a readable .xlsx"),
        ("a.pdf", "", "ends in .csv, .xlsx or .json"),
    ],
    ids=lambda value: value[:30],
)
def test_a_broken_file_gets_its_row_and_cause(tmp_path, name, content, cause):
    (tmp_path / name).write_text(content)
    with pytest.raises(ValueError, match=cause):
        pw.load(tmp_path / name)


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (path := tmp_path / "huge.csv").open("wb") as file:
        file.truncate(disk.SIZE_LIMIT + 1)
    with pytest.raises(ValueError, match="past the limit of 100 MB"):
        pw.load(path)


def test_puzzlegen_batches():
    path = FOLDER / "puzzlegen_batch.csv"
    table = pw.load(path, size=(12, 6))
    assert list(table["fewest"]) == list(pd.read_csv(path)["moves"])
    assert set(table["size"]) == {(12, 6)}
    assert pw.verify(table) == []
    with pytest.warns(UserWarning, match="do not store the grid size"):
        assert_frame_equal(pw.load(path), table)
    with pytest.raises(ValueError, match=r"Row 2: .* is outside size"):
        pw.load(path, size=(8, 6))


def test_a_puzzlegen_board_of_one_color_has_a_square_of_its_own(tmp_path):
    table = pw.load(FOLDER / "puzzlegen_one_color.csv", size=(12, 6))
    assert list(table["size"]) == [(4, 4), (12, 6)]
    assert table.loc[0, "puzzle"] == "..../..../..../AA.A"
    assert pw.verify(table) == []
    # PuzzleBatch keeps such a board on the usual grid.
    (path := tmp_path / "ours.csv").write_text(
        "positions,colors\n\"[(3, 0), (3, 1), (3, 3)]\",\"['red', 'red', 'red']\""
    )
    assert list(pw.load(path, size=(4, 9))["size"]) == [(4, 9)]


def test_the_verify_command(table, tmp_path, capsys):
    pw.save(table, path := tmp_path / "set.xlsx")
    assert cli.main(["verify", str(path)]) == 0
    pw.save(table.assign(fewest=9), path)
    assert cli.main(["verify", str(path)]) == 1
    printed = capsys.readouterr().out
    assert all(name in printed for name in table["id"])
    assert cli.main(["verify", str(tmp_path / "missing.csv")]) == 2


def test_scores_joined_to_their_set_save_as_the_error_advises(tmp_path):
    table, path = pw.build_set(match3, {2: 2}, seed=0), tmp_path / "a.xlsx"
    scores = table[["id", "game", "puzzle", "fewest"]].assign(moves=3)
    with pytest.raises(ValueError, match=re.escape('suffixes=("", "_set")')):
        pw.save(scores.merge(table, on="id"), path)
    pw.save(joined := scores.merge(table, on="id", suffixes=("", "_set")), path)
    assert_frame_equal(pw.load(path), joined)
    with pytest.raises(ValueError, match="its own to_excel"):
        pw.save(scores[["moves"]], path)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda boards, path: pw.save(path, boards), "The puzzles come first"),
        (lambda boards, path: pw.save(boards, path, key=True), "key must be a name"),
        (lambda boards, path: pw.export_experiment(path, boards), "folder must be a name"),
        (lambda boards, path: pw.load(boards), "path must be a name"),
    ],
)
def test_what_is_no_file_name_is_named(tmp_path, call, message):
    with pytest.raises(TypeError, match=message):
        call([match3.parse("R.RR")], tmp_path / "a.pdf")


def test_a_journal_is_refused_with_the_way_to_read_it(tmp_path):
    with pytest.raises(ValueError, match=r"repeat its pw\.sweep call.*pw\.score"):
        pw.load(tmp_path / "study.jsonl")
