import pandas as pd
import pytest

import puzzlewidgets as pw
from puzzlewidgets import match3
from puzzlewidgets.studies.retest import summary
from tests.studies.countdown import Count


def test_each_kind_of_change_in_length():
    starts = [
        Count(4, 2),
        Count(4, 1),
        Count(3, 3),
        Count(3, 1),
        Count(6, 3),
        Count(4, 3),
        Count(1, 3),
    ]
    table = pw.tabulate(starts)
    changes = pw.retest(table, step=2)
    assert list(changes) == ["id", "change", "before", "after"]
    assert list(changes["id"]) == list(table["id"])
    assert " ".join(changes["change"]) == "same shorter broken broken longer shorter same"
    assert changes["before"].tolist() == [2, 4, 1, 3, 2, pd.NA, pd.NA]
    assert changes["after"].tolist() == [2, 2, pd.NA, pd.NA, 3, 2, pd.NA]
    assert pw.retest(table[["game", "puzzle"]], step=2).equals(changes)
    assert pw.verify(table[["game", "puzzle"]]) == []
    heading, *lists = summary(changes).splitlines()
    assert heading == "7 puzzles: 2 same, 2 shorter, 1 longer, 2 broken."
    assert lists[-1] == f"broken: {table['id'][2]} {table['id'][3]}"


def test_a_win_beyond_the_rows_move_limit_is_broken():
    assert pw.retest(pw.tabulate([Count(6, 3)], max_moves=2), step=2)["change"][0] == "broken"


def test_a_limit_gives_unknown_and_never_broken():
    assert pw.retest(pw.tabulate([Count(4)]), step=2, time_limit=0)["change"][0] == "unknown"


def test_another_grade_at_the_same_length_is_regraded():
    table = pw.tabulate([match3.parse("RR.R"), match3.parse("BB.B/RR.R")])
    changes = pw.retest(table, vertical=True)
    assert list(changes["change"]) == ["same", "regraded"]
    assert {fault.split(":")[0] for fault in pw.verify(table, vertical=True)} == {table["id"][1]}


def test_a_rule_applies_to_the_games_that_have_it():
    table = pw.tabulate([Count(4), match3.parse("RR.R")])
    assert list(pw.retest(table, step=2)["change"]) == ["shorter", "same"]
    with pytest.raises(TypeError, match="no option called 'step'"):
        pw.retest(table.tail(1), step=2)


def test_an_empty_table_has_no_changes():
    assert summary(pw.retest(pw.tabulate([]))) == "0 puzzles: no change."


def test_changes_line_up_with_a_table_that_was_sorted_or_cut():
    table = pw.tabulate([Count(4, 2), Count(3, 3), Count(4, 1)]).iloc[[2, 1]]
    changes = pw.retest(table, step=2)
    assert table[changes["change"] == "broken"]["puzzle"].tolist() == [str(Count(3, 3))]
    assert changes["id"].equals(table["id"])


def test_positions_in_place_of_a_table_are_pointed_to_tabulate():
    with pytest.raises(TypeError, match=r"got a list; pw\.tabulate"):
        pw.retest([Count(4, 2)], step=2)


def test_tabulating_a_table_keeps_its_own_columns_but_not_its_move_limit():
    texts = {"game": "match3", "puzzle": ["RR.R", "RR..R"], "note": ["near", "far"]}
    with pytest.warns(UserWarning, match="max_moves is dropped.* pass max_moves=1"):
        table = pw.tabulate(pd.DataFrame(texts | {"fewest": 9, "max_moves": 1}, index=[7, 7]))
    assert table[["note", "fewest"]].values.tolist() == [["near", 1], ["far", 2]]
    assert "max_moves" not in table
