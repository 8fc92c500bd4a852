"""A bound that overshoots is caught whatever the seed, and one that passes is not called proved."""

import pytest

from puzzlewidgets import lesson, match3
from puzzlewidgets.lesson import boards, heuristics
from tests.lesson.bounds import SAFE, UNSAFE

pytestmark = pytest.mark.usefixtures("unhurried")


def bound_by_columns(board):
    """It takes three columns of a color for three blocks."""
    best = 0
    for color in set("".join(board.stacks)):
        columns = [c for c, stack in enumerate(board.stacks) if color in stack]
        if len(columns) == 3:
            best = max(best, max(columns) - min(columns) - 2)
    return best


def test_a_bound_that_forgets_a_second_run_is_wrong():
    with pytest.raises(AssertionError, match="overshoots"):
        lesson.check_bound(bound_by_columns, strict=True)


@pytest.mark.parametrize("name", UNSAFE)
def test_an_unsafe_bound_is_caught_with_no_help_from_the_seed(name, monkeypatch):
    monkeypatch.setattr(heuristics, "varied", lambda seed: {})
    with pytest.raises(AssertionError, match="overshoots"):
        lesson.check_bound(UNSAFE[name], strict=True)


def test_a_slow_bound_skips_large_boards_and_is_told_how_many_it_met(capsys, monkeypatch):
    met = set()

    def bound(board):
        met.add(board)
        return SAFE["three blocks"](board)

    monkeypatch.setattr(heuristics, "QUICK_WINS_WORK", 10_000)
    lesson.check_bound(bound, strict=True)
    assert f"the {len(met):,} boards tried" in capsys.readouterr().out
    assert met > boards.varied(None).keys()
    assert list(boards.quick_wins())[-1] not in met


def test_the_fixed_boards_have_their_fewest_moves():
    fixed = boards.quick_wins()
    assert {board: match3.solve(board).fewest for board in fixed} == fixed


@pytest.mark.parametrize(
    "name", [pytest.param(x, marks=[pytest.mark.slow] if "ahead" in x else []) for x in SAFE]
)
def test_a_safe_bound_passes_and_is_told_that_this_is_no_proof(name, capsys):
    lesson.check_bound(SAFE[name], strict=True, borrow=False)
    text = capsys.readouterr().out
    assert text.startswith("✓")
    assert "no proof" in text
    assert "Right" not in text
