"""Whatever saves loads back equal. What no file can hold is refused, and nothing is written."""

import datetime as dt
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

import puzzlewidgets as pw
from puzzlewidgets import match3

SAMPLES = Path(__file__).parent / "samples"
FORMATS = ["csv", "xlsx", "json"]
pytestmark = pytest.mark.filterwarnings("error::UserWarning")

TABLE = pw.tabulate([match3.parse("RR.R"), match3.parse("RB.R")], max_moves=3)
OWN = {
    "sample": ["pilot", "main"],
    "size": ["big", "small"],
    "colors": ["red, blue", "3"],
    "Form": [1, 2],
    "seed": [-1, 2**62 + 1],
    "huge": [10**30, None],
    "day": [dt.date(2026, 1, 31), dt.date(1850, 2, 1)],
    "when": pd.to_datetime(["2026-01-31 10:30:00", None]).as_unit("us"),
    "stamp": pd.to_datetime([1_700_000_000_123_456_789, 0], utc=True).tz_convert("Europe/Paris"),
    "took": pd.to_timedelta([1500, None], unit="ms").as_unit("ms"),
    "level": pd.Categorical(["hard", None], ["easy", "hard"], ordered=True),
    "notes": ["", "see me"],
    "mixed": [1, "1"],
    "lists": [[1, "a"], {"b": (2, None)}],
    "small": np.array([0.1, 2], "float32"),
    "maybe": pd.array([True, None], "boolean"),
    "nothing": [None, None],
}


def again(table, path):
    pw.save(table, path)
    return pw.load(path)


@pytest.mark.parametrize("suffix", FORMATS)
@pytest.mark.parametrize("name", OWN)
def test_a_column_of_ones_own_comes_back(tmp_path, suffix, name):
    table = TABLE.assign(**{name: OWN[name]})
    assert_frame_equal(again(table, tmp_path / f"a.{suffix}"), table, check_exact=True)


@pytest.mark.parametrize("suffix", FORMATS)
def test_version_2_files_open_whole(suffix):
    table = pw.load(SAMPLES / f"v2.{suffix}")
    assert_frame_equal(table, TABLE[["game", "puzzle"]].assign(**OWN), check_exact=True)


@pytest.mark.parametrize("suffix", FORMATS)
def test_any_choice_and_order_of_columns_comes_back(tmp_path, suffix):
    typed = TABLE[["puzzle", "game"]].assign(puzzle=["rr.r", "1101"], status=["draft", None])
    for table in typed, TABLE[TABLE.columns[::-1]], TABLE.head(0):
        assert_frame_equal(again(table, tmp_path / f"a.{suffix}"), table)


@pytest.mark.parametrize("suffix", FORMATS)
def test_the_gaps_in_joined_tables_come_back(tmp_path, suffix):
    joined = pd.concat([TABLE, TABLE[["id", "game", "puzzle"]]], ignore_index=True)
    assert_frame_equal(again(joined, tmp_path / f"a.{suffix}"), joined)


def test_an_index_of_labels_becomes_columns(tmp_path):
    indexed = TABLE.set_index(["id", "game"])
    assert_frame_equal(again(indexed, tmp_path / "a.csv"), TABLE)
    assert list(again(TABLE.set_axis(["a", "b"]), tmp_path / "a.csv")["index"]) == ["a", "b"]


def test_a_plain_table_stays_in_the_format_that_every_release_opens(tmp_path):
    pw.save(TABLE.assign(notes="x", Form=[1, 2]), tmp_path / "a.csv")
    stored = pd.read_csv(tmp_path / "a.csv")
    assert (stored.columns[-1], set(stored["format_version"])) == ("format_version", {1})


def test_a_spreadsheet_gets_real_dates_and_no_number_that_it_would_round(tmp_path):
    table = TABLE[["game", "puzzle"]].assign(when=OWN["when"], seed=OWN["seed"])
    pw.save(table, tmp_path / "a.xlsx")
    _, first, second = openpyxl.load_workbook(tmp_path / "a.xlsx").active.values
    assert (first[2], first[3], second[3]) == (dt.datetime(2026, 1, 31, 10, 30), -1, str(2**62 + 1))
    pw.save(table, tmp_path / "a.csv")
    assert f",'{2**62 + 1}," in (tmp_path / "a.csv").read_text("utf-8")


def test_a_file_that_was_edited_since_loses_nothing(tmp_path):
    pw.save(TABLE[["id", "game", "puzzle"]].assign(day=OWN["day"]), path := tmp_path / "a.csv")
    text = path.read_text("utf-8").replace("2026-01-31", "01/02/2026")
    path.write_text(text + ",,b.bb\n", "utf-8")
    with pytest.warns(UserWarning, match="Row 2, column day: '01/02/2026' is not of the type"):
        table = pw.load(path, game=match3)
    assert list(table["day"][:2]) == ["01/02/2026", "1850-02-01"]
    assert list(table.loc[2, :"puzzle"]) == list(pw.tabulate([match3.parse("B.BB")]).iloc[0, :3])


def test_a_version_1_column_may_share_a_name_with_one_of_ours(tmp_path):
    (path := tmp_path / "a.csv").write_text(
        "game,puzzle,sample,Form,run,height,format_version\nmatch3,RR.R,pilot,1,7,tall,1"
    )
    row = pw.load(path).loc[0]
    assert list(row[["puzzle", "sample", "Form", "run", "height"]]) == [
        "RR.R",
        "pilot",
        1,
        7,
        "tall",
    ]


@pytest.mark.parametrize("suffix", FORMATS)
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"puzzle": ["RR.R", "R/."]}, "column puzzle: .* floating"),
        ({"game": "chess"}, "no game called 'chess'"),
        ({"format_version": "mine"}, "Rename yours"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_what_would_not_come_back_is_refused(tmp_path, suffix, change, cause):
    with pytest.raises(ValueError, match=cause):
        pw.save(TABLE.assign(**change), tmp_path / f"a.{suffix}")
    assert list(tmp_path.iterdir()) == []


def tables(letters, floats):
    text = st.text(letters, max_size=6) | st.sampled_from(["NA", "1,5", "007", "'=1", "8x8", "-"])
    kinds = [text, st.integers(), st.integers(0, 9), floats, st.booleans(), st.dates()]
    kinds += [st.datetimes(dt.datetime(1800, 1, 1), dt.datetime(2200, 1, 1)), st.times()]
    kinds += [
        st.tuples(st.integers(-1, 9), st.integers(0, 9)),
        text | st.integers() | st.booleans(),
    ]
    cells = st.one_of(st.lists(kind | st.none(), min_size=2, max_size=2) for kind in kinds)
    ours = st.sampled_from(["id", "status", "fewest", "size", "Form", "sample", "Max Moves", "run"])
    names = ours | st.text(letters, min_size=1, max_size=4)
    return st.dictionaries(names, cells, max_size=3).map(lambda own: TABLE.assign(**own))


def assert_equal(loaded, table):
    assert_frame_equal(loaded, table, check_exact=True)
    assert [*map(type, loaded.to_numpy().flat)] == [*map(type, table.to_numpy().flat)]  # 1 == True


@pytest.mark.slow
@pytest.mark.parametrize("suffix", FORMATS)
@settings(max_examples=40, phases=[Phase.generate])  # shrinking takes minutes
@given(table=tables(st.sampled_from("aZé題 ,;|\"'\n\t=+-01.[_"), st.floats(-1e300, 1e300)))
def test_ordinary_tables_are_never_refused(tmp_path_factory, suffix, table):
    assert_equal(again(table, tmp_path_factory.mktemp("any") / f"a.{suffix}"), table)


@pytest.mark.parametrize("suffix", FORMATS)
@settings(max_examples=25, phases=[Phase.generate])
@given(table=tables(st.characters() | st.sampled_from("\0\r\x0b\ud800\ufeff\uffff"), st.floats()))
def test_any_table_comes_back_or_is_refused(tmp_path_factory, suffix, table):
    path = tmp_path_factory.mktemp("any") / f"a.{suffix}"
    try:
        pw.save(table, path)
    except ValueError:
        assert list(path.parent.iterdir()) == []
    else:
        assert_equal(pw.load(path), table)
