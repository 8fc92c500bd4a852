"""What stands in for the columns that a table lacks is the same wherever the table goes."""

import subprocess
import sys

import pandas as pd
import pytest

import puzzlewidgets as pw
from puzzlewidgets import match3
from puzzlewidgets.play.run import runs_for
from puzzlewidgets.table.reader import read_rows


def typed(**cells):
    return pd.DataFrame([{"game": "match3", "puzzle": "rr.r"} | cells])


@pytest.mark.parametrize("cells", [{}, {"id": None}, {"id": ""}])
def test_a_missing_id_is_the_one_that_tabulate_gives(cells):
    [expected] = pw.tabulate(match3.parse("rr.r"))["id"]
    table = typed(**cells, fewest=9)
    assert runs_for(table)[0].id == expected
    assert list(pw.retest(table)["id"]) == [expected]
    assert pw.verify(table)[0].startswith(f"{expected}: ")


@pytest.mark.parametrize(
    ("cells", "status"),
    [
        ({}, "unknown"),
        ({"fewest": 1}, "solved"),
        ({"fewest": 1, "status": None}, "unknown"),
        ({"status": "impossible"}, "impossible"),
    ],
)
def test_the_status_of_a_row(cells, status):
    assert read_rows(typed(**cells))[0].status == status


def test_a_given_move_limit_replaces_the_stored_one():
    assert read_rows(typed(max_moves="3"))[0].max_moves == 3
    assert read_rows(typed(max_moves="few"), 2)[0].max_moves == 2


def test_only_a_stored_status_says_that_a_search_was_stopped():
    assert read_rows(typed(expanded=5))[0].result().fewest == 1
    assert read_rows(typed(expanded=5, status="unknown"))[0].result().status == "unknown"


def test_a_row_that_cannot_be_read_still_has_an_id():
    assert read_rows(typed(puzzle="R?R"))[0].id.startswith("match3-")


def test_positions_are_read_without_pandas():
    code = (
        "import sys; from puzzlewidgets import match3;"
        "from puzzlewidgets.table.reader import read_rows;"
        "read_rows(match3.parse('RR.R')); assert 'pandas' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
