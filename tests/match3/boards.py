"""Boards for tests, under every variant of the rules."""

import random
from dataclasses import replace

import pytest
from hypothesis import strategies as st

from puzzlewidgets import match3
from puzzlewidgets.match3.rules import settle

VARIANTS = [{"vertical": vertical, "run": run} for run in (3, 4, 5) for vertical in (False, True)]
# The quick tests take the standard rules, and one variant that changes both.
QUICK = [{"vertical": False, "run": 3}, {"vertical": True, "run": 4}]
each_variant = pytest.mark.parametrize(
    "rules",
    [pytest.param(rules, marks=() if rules in QUICK else pytest.mark.slow) for rules in VARIANTS],
    ids=str,
)


def small_board(seed, most=10, **rules):
    """Random for an even seed, and solvable for an odd one."""
    rng, run = random.Random(seed), rules.get("run", 3)
    colors = rng.randint(2, min(3, most // run))
    recipe = {"blocks": rng.randint(run * colors, most), "colors": colors, "seed": seed}
    recipe["size"] = rng.randint(run + 1, 7), rng.randint(4, 6)
    if seed % 2:
        recipe["blocks"] -= recipe["blocks"] % run * (run > 3)  # a longer run seldom fits
        return match3.generate(**recipe, max_moves=4, **rules)
    return match3.random_board(**recipe, **rules)


@st.composite
def settled_boards(draw, letters="RBG", tallest=5, widest=5):
    stacks = tuple(draw(st.lists(st.text(letters, max_size=tallest), min_size=1, max_size=widest)))
    rules = draw(st.sampled_from(VARIANTS))
    return match3.Board(settle(stacks, rules["run"]), tallest, **rules)


class Wrapping(match3.Board):
    """The last column may also jump to the front."""

    def moves(self):
        return [*super().moves(), "wrap"]

    def play(self, move):
        if move != "wrap":
            return super().play(move)
        return replace(self, stacks=settle((self.stacks[-1], *self.stacks[:-1])))
