import numpy as np
import pytest

from puzzlewidgets import blockgrid
from puzzlewidgets.core import InvalidPuzzle
from tests.cases import cases

CLEAN = "#..#/..##/..../.... .##/##. ###/.#."
REFUSED = {"a piece drawn with spaces", "pieces side by side"}


@pytest.mark.parametrize(
    "known", [x for x in cases("typed") if x["game"] == "blockgrid"], ids=lambda x: x["kind"]
)
def test_a_puzzle_reads_as_people_type_it(known):
    if known["kind"] in REFUSED:
        with pytest.raises(InvalidPuzzle, match=known["or_refused"]):
            blockgrid.parse(known["typed"])
    else:
        assert str(blockgrid.parse(known["typed"])) == known["clean"]


def test_grids_may_be_lists_and_arrays():
    grids = [[[int(x == "#") for x in row] for row in word.split("/")] for word in CLEAN.split()]
    for typed in (
        grids,
        [np.array(grid, bool) for grid in grids],
        CLEAN.split(),
        [word.split("/") for word in CLEAN.split()],
        CLEAN.replace(" ", "//").split("/"),
        "\n\n".join(str(np.array(grid)) for grid in grids),
        *(
            "\n\n".join("\n".join(gap.join(map(str, row)) for row in x) for x in grids)
            for gap in ",\t "
        ),
    ):
        assert str(blockgrid.parse(typed)) == CLEAN
    for board in grids[0], np.array(grids[0]):
        assert str(blockgrid.parse(board)) == CLEAN.split()[0]


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("\n    #..\n    ...\n\n    #\n    #\n\n    ##\n", "#../... #/# ##"),
        ("#..\n...\n\n #\n###", "#../... .#./###"),
        ("#..\n...\n\t\n##\n\t\n#", "#../... ## #"),
        ("\t#\t\n\t\t\n#\t\t#\n\n#\t#", ".#./.../#.# ##"),
        ("#--/--- - ## # # #", "#../... - ## # # #"),
        ("\ufeff#../... ## GOAL=place\n", "#../... ## goal=place"),
        ("#..\n...\nhand=1\n\n##\n\n#", "#../... ## # hand=1"),
    ],
)
def test_margins_marks_and_rules_may_vary(text, clean):
    assert str(blockgrid.parse(text)) == clean


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("#  #\n  ##\n    \n    \n\n##", "spaces in the board"),
        ("#../...\n\n #\n###", "one piece or two"),
        ("#..\n...\n\n## ##\n## ##", "spaces could separate pieces"),
        ("#..\n...\n\n# #\n###", "spaces could separate pieces"),
        ("#../... # hand=6", "hand must be a whole number from 1 to 5"),
        ("#../... # goal=win", 'goal must be "clear" or "place"'),
        ("#../... # run=4", "no rule called 'run'"),
    ],
)
def test_what_is_ambiguous_or_no_rule_is_refused_with_its_cause(text, cause):
    with pytest.raises(InvalidPuzzle, match=cause):
        blockgrid.parse(text)
