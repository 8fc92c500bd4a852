"""The order in which to build a solved pyramid on the toy.

A piece can be lowered into place only while nothing rests on its cells. Pieces that stand often
rest on each other, and then one of them has to be tucked under another, whatever the order.
"""

from functools import cache
from typing import NamedTuple

from puzzlewidgets.kanoodle.outline import Outline

# The trouble of getting a ball into a hole, by how many balls already rest on that hole.
# Four close it from above, which is worse than any amount of tucking.
TROUBLE = (0, 1, 2, 3, 1000)


class Build(NamedTuple):
    trouble: int  # 0 if every piece can be lowered into place
    order: tuple[str, ...]


def easiest_build(solved: str, letters: list[str], outline: Outline) -> Build:
    """The best order for these pieces of a solved pyramid's text. Its others are already there."""
    # For each piece, a list for each of its balls: the other pieces' balls that rest on that one.
    lids = {
        letter: [
            [other for other in outline.resting_on(solved, cell) if other != letter]
            for cell in outline.holding(solved, letter)
        ]
        for letter in letters
    }
    rests_on = {
        letter: {lower for lower in letters if any(letter in lid for lid in lids[lower])}
        for letter in letters
    }

    @cache
    def best(waiting: tuple[str, ...]) -> Build:
        if not waiting:
            return Build(0, ())
        # A piece that covers no hole is in no one's way, so nothing else need be tried first.
        firm = [letter for letter in waiting if rests_on[letter].isdisjoint(waiting)]
        builds = []
        for letter in firm[:1] or waiting:
            covers = (sum(other not in waiting for other in lid) for lid in lids[letter])
            trouble = sum(TROUBLE[balls] for balls in covers)
            rest = best(tuple(other for other in waiting if other != letter))
            builds.append(Build(trouble + rest.trouble, (letter, *rest.order)))
        return min(builds, key=lambda build: build.trouble)

    return best(tuple(letters))
