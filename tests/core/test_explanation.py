import pickle

import pytest

from puzzlewidgets import blockgrid, match3
from puzzlewidgets.core import NotFound
from puzzlewidgets.core.explanation import message_for_controls


@pytest.mark.parametrize(
    ("options", "for_keywords", "for_controls"),
    [
        (
            {"blocks": 11, "size": (3, 3)},
            "A 3×3 grid has 9 cells, but blocks=11. Lower blocks, or use a larger size.",
            "A 3×3 grid has 9 cells, but Blocks is 11. Lower Blocks, or raise Rows or Columns.",
        ),
        (
            {"blocks": 10, "colors": 4},
            "(3 of each), but blocks=10. Use blocks=12 or colors=3.",
            "(3 of each), but Blocks is 10. Set Blocks to 12 or Colors to 3.",
        ),
        (
            {"time_limit": 0},
            "None could be cleared. Lower blocks, raise max_moves, or use a larger size.",
            "None could be cleared. Lower Blocks, or raise Moves, Rows or Columns.",
        ),
    ],
)
def test_one_cause_is_worded_for_keywords_and_for_controls(options, for_keywords, for_controls):
    with pytest.raises(ValueError) as raised:
        match3.generate(seed=0, **options)
    error = pickle.loads(pickle.dumps(raised.value))  # as a sweep's worker sends it back
    assert str(error).endswith(for_keywords)
    assert message_for_controls(error, match3.GAME.parameters).endswith(for_controls)


def test_a_result_keeps_its_cause_apart_from_its_advice():
    result = blockgrid.solve(blockgrid.parse("#../.../... #"))
    cause = "The blocks and pieces do not add up to full rows and columns."
    assert result.explanation.cause == cause
    assert result.reason == f'{cause} To just fit the pieces in, use goal="place".'


@pytest.mark.parametrize("kind", [ValueError, NotFound])
def test_another_games_message_is_shown_as_it_was_written(kind):
    text = "Lower max_moves: size=(3, 4) is small."
    assert message_for_controls(kind(text), match3.GAME.parameters) == text
