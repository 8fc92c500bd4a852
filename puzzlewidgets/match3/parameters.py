"""What shapes a match-3 puzzle, and the rules that can be changed."""

from puzzlewidgets.core import Parameter, Parameters

NUMBERS = {3: "three", 4: "four", 5: "five"}
MODES = {"exactly": "Exactly", "at most": "At most", "any": "Any board"}
DRAWS = {"stacked": "Stacked", "uniform": "Uniform"}

PARAMETERS = Parameters(
    Parameter("blocks", 10, "Blocks", span=(6, 60), founding=True),
    Parameter("colors", 3, "Colors", span=(2, 12), founding=True),
    Parameter("size", (8, 8), "Size", span=(3, 20), founding=True),
    Parameter("max_moves", 5, "Moves", role="limit", span=(1, 10), start=4),
    Parameter("mode", "exactly", "Needs", role="explorer", options=MODES),
    Parameter(
        "stack_probability", 0.75, "Stacking", span=(0, 1), step=0.05, folded=True, founding=True
    ),
    Parameter("blocks_gap", 1, "Gap between stacks", span=(1, 5), folded=True, founding=True),
    Parameter("draw", "stacked", options=DRAWS),
    Parameter("vertical", False, "Vertical swaps", role="rule"),
    Parameter("run", 3, "Run", role="rule", span=(3, 5)),
)
