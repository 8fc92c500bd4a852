"""What pandas users make every day is saved: equal if it can be, and otherwise with a warning."""

import datetime as dt
from decimal import Decimal
from pathlib import PurePosixPath

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import puzzlewidgets as pw

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
TABLE = pd.DataFrame({"game": "match3", "puzzle": ["RR.R", "RB.R"]})
TIMES = pd.concat([TABLE.assign(person=1, ms=[3.0, 5.0]), TABLE.assign(person=2, ms=[5.0, 9.0])])
SUMMER = dt.timezone(dt.timedelta(hours=2), "CEST")  # as astimezone() gives it


@pytest.fixture(params=["csv", "xlsx", "json"])
def path(request, tmp_path):
    return tmp_path / f"a.{request.param}"


def again(table, path, warning=None):
    if warning is None:
        pw.save(table, path)
    else:
        with pytest.warns(UserWarning, match=warning) as warned:
            pw.save(table, path)
        assert [each.filename for each in warned] == [__file__]
    return pw.load(path)


@pytest.mark.parametrize(
    "values",
    [
        [dt.datetime(2026, 7, 1, 12, 0, 0, 5, SUMMER)] * 2,
        [dt.datetime(2026, 7, 1).astimezone()] * 2,
        [[np.int64(1), np.float32(0.5)], {np.str_("a"): (np.True_, None)}],
        [np.inf, -np.inf],
        pd.arrays.SparseArray([0, 1]),
        pd.Series([" ", 1], dtype=object),
        pd.Categorical([" ", "a"]),
    ],
)
def test_these_come_back_equal(path, values):
    table = TABLE.assign(own=values)
    assert list(again(table, path)["own"]) == list(table["own"])


def test_a_time_keeps_its_clock(path):
    loaded = again(TABLE.assign(at=dt.datetime(2026, 7, 1, 12, tzinfo=SUMMER)), path)
    assert str(loaded.loc[0, "at"]) == "2026-07-01 12:00:00+02:00"


@pytest.mark.parametrize(
    ("values", "texts"),
    [
        (pd.PeriodIndex(["2026-01", None], freq="M"), ["2026-01"]),
        (PurePosixPath("logs/p1.jsonl"), ["logs/p1.jsonl"] * 2),
        (Decimal("1.10"), ["1.10"] * 2),
        (1j, ["1j"] * 2),
        ([PurePosixPath("=A1"), 7], ["=A1", "7"]),
    ],
)
def test_these_come_back_as_text(path, values, texts):
    loaded = again(TABLE.assign(own=values), path, "Saved as text: 'own'")
    assert list(loaded["own"].dropna()) == texts


def test_bins_keep_their_order(path):
    table = TABLE.assign(cut=pd.cut([12, 500], [0, 5, 10, 100]), qcut=pd.qcut([1, 5], 2))
    given = table.copy()
    loaded = again(table, path, "Saved as text: 'cut', 'qcut'")
    bins = pd.Categorical(["(10, 100]", None], ["(0, 5]", "(5, 10]", "(10, 100]"], ordered=True)
    assert loaded["cut"].equals(pd.Series(bins))
    assert list(loaded["qcut"]) == ["(0.999, 3.0]", "(3.0, 5.0]"]
    assert_frame_equal(table, given)


def test_arrays_and_lists_with_gaps_come_back_as_lists(path):
    table = TABLE.assign(gaps=[[1, np.nan], [pd.NA, None]], grid=[np.eye(2), np.arange(2000)])
    loaded = again(table, path, "plain lists.*'gaps', 'grid'")
    assert list(loaded["gaps"]) == [[1, None], [None, None]]
    assert list(loaded["grid"]) == [[[1, 0], [0, 1]], list(range(2000))]
    assert pw.verify(table) == []


def test_the_column_names_of_pivot_and_agg_become_text(path):
    wide = TIMES.pivot(index=["game", "puzzle"], columns="person", values="ms")
    loaded = again(wide, path, "2 is '2'")
    assert loaded.drop(columns="game").to_dict("list") == {
        "puzzle": ["RB.R", "RR.R"],
        "1": [5, 3],
        "2": [9, 5],
    }
    summary = TIMES.groupby(["game", "puzzle"]).agg({"ms": ["mean", "max"]})
    for table in summary, summary.reset_index():
        loaded = again(table, path, "is 'ms_max'")
        assert list(loaded) == ["game", "puzzle", "ms_mean", "ms_max"]
        assert list(loaded["ms_mean"]) == [7, 4]


def test_names_that_become_the_same_are_refused(tmp_path):
    with pytest.raises(ValueError, match="two columns of the same name"):
        pw.save(TIMES.set_axis(["game", "puzzle", 1, "1"], axis="columns"), tmp_path / "a.csv")


@pytest.mark.parametrize(("suffix", "read"), [("csv", pd.read_csv), ("xlsx", pd.read_excel)])
def test_scores_that_pandas_read_save_again(tmp_path, path, suffix, read):
    fewest = pd.array([1, None], "Int64")
    scores = TABLE.assign(participant=["p1", "p2"], id=[0, 7], fewest=fewest, interrupted=False)
    pw.save(scores, first := tmp_path / f"scores.{suffix}")
    by_pandas = read(first)
    assert by_pandas.columns[-1].startswith("column_types=")
    assert_frame_equal(again(by_pandas, path), by_pandas[scores.columns])
