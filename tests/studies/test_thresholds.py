import numpy as np
import pandas as pd
import pytest

import puzzlewidgets as pw


def curve(*rates, boards=1000, **columns):
    """Exactly these rates at x = 1, 2, 3..."""
    status = [
        "solved" if n < rate * boards else "impossible" for rate in rates for n in range(boards)
    ]
    return pd.DataFrame(
        {"x": np.repeat(range(1, len(rates) + 1), boards), "status": status} | columns
    )


def test_rising_and_falling_curves_by_group():
    table = pd.concat([curve(0.1, 0.3, 0.7, 0.9, way="up"), curve(0.9, 0.6, 0.2, 0.1, way="down")])
    found = pw.threshold(table, x="x", by="way")
    assert list(found) == ["way", "threshold", "low", "high"]
    assert found["threshold"].tolist() == pytest.approx([2.25, 2.5])
    assert found["low"].between(found["threshold"] - 0.1, found["threshold"] - 0.03).all()
    assert found["high"].between(found["threshold"] + 0.03, found["threshold"] + 0.1).all()
    assert pw.threshold(curve(0.1, 0.3, 0.7), x="x", rate=0.3)["threshold"][0] == 2


def test_a_rate_that_never_crosses_is_not_extrapolated():
    with pytest.warns(UserWarning, match="For way='up', the rate never crosses 50%.*10% to 45%"):
        found = pw.threshold(curve(0.1, 0.3, 0.45, way="up"), x="x", by=["way"])
    assert found[["threshold", "low", "high"]].isna().all(axis=None)


def test_a_bound_beyond_the_swept_values_is_open():
    found = pw.threshold(curve(0.1, 0.3, 0.52, boards=100), x="x").iloc[0]
    assert 2 < found["low"] < found["threshold"] < 3
    assert found["high"] == np.inf


def test_a_second_crossing_is_reported():
    with pytest.warns(UserWarning, match="more than once"):
        found = pw.threshold(curve(0.9, 0.1, 0.9, 0.1), x="x").iloc[0]
    assert 1.4 < found["low"] < found["threshold"] == 1.5 < found["high"] < 1.6


def test_unknown_boards_widen_the_interval_to_both_extremes():
    table = curve(0.2, 0.8)
    hidden = table.index % 10 == 0
    bounds = {
        status: pw.threshold(table.assign(status=table["status"].mask(hidden, status)), x="x")
        for status in ("unknown", "solved", "impossible")
    }
    assert bounds["unknown"]["low"][0] == bounds["solved"]["low"][0] < 1.45
    assert bounds["unknown"]["high"][0] == bounds["impossible"]["high"][0] > 1.55


def test_a_board_repeated_adds_no_certainty():
    once = curve(0.2, 0.8, boards=100, puzzle=range(200))
    again = pw.threshold(pd.concat([once] * 6), x="x")
    assert again.to_numpy() == pytest.approx(pw.threshold(once, x="x").to_numpy(), abs=0.003)


@pytest.mark.slow
@pytest.mark.parametrize("same_boards", [True, False])
def test_the_interval_covers_the_truth_19_times_in_20(same_boards):
    """A board is solved once x passes its own length, which is even from 0 to 5."""
    rng, runs, boards, values = np.random.default_rng(0), 300, 80, np.arange(1, 5)
    lengths = rng.uniform(0, 5, (runs, 1 if same_boards else len(values), boards))
    won = lengths <= values[:, None]
    run, value, board = np.indices(won.shape).reshape(3, -1)
    table = pd.DataFrame(
        {
            "run": run,
            "x": values[value],
            "puzzle": board if same_boards else board + boards * value,
            "status": np.where(won.ravel(), "solved", "impossible"),
        }
    )
    found = pw.threshold(table, x="x", by="run")
    assert 0.92 <= ((found["low"] <= 2.5) & (found["high"] >= 2.5)).mean() <= 0.98


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"x": "x", "rate": 50}, "rate"),
        ({"x": "x", "rate": 1}, "between 0 and 1"),
        ({"x": "status"}, "column of numbers"),
        ({"x": "x", "by": "x"}, "both"),
        ({"x": "fixed"}, "two or more values"),
        ({"x": "y"}, "no column 'y'"),
    ],
)
def test_bad_arguments_are_named(options, cause):
    with pytest.raises(ValueError, match=cause):
        pw.threshold(curve(0.2, 0.8, fixed=1), **options)


def test_a_parameter_that_is_pooled_is_named():
    table = pd.concat([curve(0.1, 0.9, game="match3", colors=n) for n in (2, 3)])
    with pytest.warns(UserWarning, match=r"Pooled over colors.*by=\['colors'\]"):
        assert pw.threshold(table, x="x")["threshold"].tolist() == pytest.approx([1.5])
