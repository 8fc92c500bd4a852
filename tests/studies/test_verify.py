"""What `verify` and `retest` make of columns that are missing, edited or the user's own."""

import pytest

import puzzlewidgets as pw
from puzzlewidgets import match3


@pytest.fixture(scope="module")
def table():
    return pw.tabulate([match3.parse("RR.R"), match3.parse("BB.B")], max_moves=3).assign(
        id=["a", "b"]
    )


@pytest.mark.parametrize("values", [["tall", None], [[1], [2]], [True, False]])
def test_a_column_of_ones_own_may_have_a_grades_name(table, values):
    assert pw.verify(table.assign(height=values)) == []
    assert list(pw.retest(table.assign(height=values))["change"]) == ["same", "same"]


def test_numbers_that_became_text_are_still_checked(table):
    assert pw.verify(table.astype(str)) == []
    assert pw.verify(table.assign(height=["1", "tall"])) == [
        "b: height is stored as tall, but is 1."
    ]


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"max_moves": "few"}, "a: max_moves must be a whole number"),
        ({"solution": 3.5}, "a: the stored solution fails"),
        ({"game": None}, "a: Expected a game"),
    ],
)
def test_a_cell_of_the_wrong_kind_is_a_mismatch(table, change, fault):
    assert pw.verify(table.assign(**change))[0].startswith(fault)


def test_a_length_is_a_claim_even_with_no_status(table):
    [fault] = pw.verify(table[["id", "game", "puzzle"]].assign(fewest=[1, 2]))
    assert fault.startswith("b: fewest is stored as 2")


def test_retest_names_a_length_that_is_no_number(table):
    with pytest.raises(ValueError, match="fewest must be a whole number"):
        pw.retest(table.assign(fewest="few"))
