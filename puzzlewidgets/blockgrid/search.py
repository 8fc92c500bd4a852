"""Prove a puzzle forwards: a win or proof that there is none, and how forgiving it is."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Unpack

import numpy as np

from puzzlewidgets.blockgrid.rules import Move, Puzzle, Supply
from puzzlewidgets.core import Budget, Limits, Result, Stats, Status, Stopped, readable_solve
from puzzlewidgets.core.arguments import instance
from puzzlewidgets.core.explanation import Change, Explanation
from puzzlewidgets.core.readable import NODE_BYTES
from puzzlewidgets.core.subclass import plays_as
from puzzlewidgets.core.words import plural

if TYPE_CHECKING:
    from puzzlewidgets.blockgrid.kernel import Expander

FIRST_BEAM, WIDENING = 32, 4
Moves = tuple[Move, ...]
Odds = tuple[int, list[Move], float]  # legal first moves, winning ones, and random play's chance


@dataclass(frozen=True)
class Grade:
    legal_first_moves: int
    winning_first_moves: int  # those after which a win remains
    random_win_chance: float  # that choosing evenly among the legal moves wins


def solve(puzzle: Puzzle, **limits: Unpack[Limits]) -> Result:
    """A line that uses every piece and, under the goal "clear", leaves the board empty.

    Under the goal "place", with every piece in the hand, it is the line that leaves the fewest
    blocks. `time_limit`, `memory_limit` and `cancel` stop the search with the status "unknown", or
    with the best line so far and a `reason` that says so.
    """
    budget = _begin(puzzle, limits)
    if not plays_as(puzzle, Puzzle):
        return readable_solve(puzzle, **limits)
    if puzzle.solved:
        return Result(Status.SOLVED, puzzle)
    if not puzzle.pieces:
        reason = f"The pieces are used up, with {plural(len(puzzle.blocks), 'block')} left."
        return Result(Status.IMPOSSIBLE, puzzle, reason=reason)
    search, reason = _Search(puzzle, budget), ""
    line: Moves = ()
    try:
        for line in search.wins():  # noqa: B007
            if puzzle.goal == "clear" or len(puzzle.supply.sets) > 1:
                break
    except Stopped as stop:
        reason = f"Another line may leave fewer blocks. {stop}" if line else str(stop)
    stats = Stats(budget.expanded, (1, *search.sizes), budget.seconds)
    if line or reason:
        return Result(Status.SOLVED if line else Status.UNKNOWN, puzzle, line, stats, reason=reason)
    why = _explain(search.expander)
    return Result(
        Status.IMPOSSIBLE, puzzle, stats=stats, reason=why.for_keywords(), explanation=why
    )


def grade(puzzle: Puzzle, **limits: Unpack[Limits]) -> Grade:
    """Grade a puzzle exactly. It takes the limits of `solve`, and raises Stopped at one."""
    legal, winning, chance = _odds(puzzle, _begin(puzzle, limits))
    return Grade(legal, len(winning), chance)


def winning_moves(puzzle: Puzzle, **limits: Unpack[Limits]) -> list[Move]:
    """The first moves after which a win remains, in the order of `puzzle.moves()`."""
    budget = _begin(puzzle, limits)
    if puzzle.goal == "clear" or not plays_as(puzzle, Puzzle):
        return _odds(puzzle, budget)[1]
    # Where almost any line wins, one win after each move is far less work than the odds.
    after = {move: puzzle.play(move) for move in puzzle.moves()}
    return [move for move, at in after.items() if at.solved or any(_Search(at, budget).wins())]


def _begin(puzzle: Puzzle, limits: Limits) -> Budget:
    instance(puzzle, Puzzle, "blockgrid")
    warm_up()
    return Budget(**limits)


def _explain(expander: "Expander") -> Explanation:
    if not expander.puzzle.moves():
        return Explanation("No piece in the hand fits.")
    if expander.puzzle.goal == "place":
        return Explanation("In any order and any places, some piece is left without room.")
    cause = "The blocks and the pieces do not add up to whole lines."
    if expander.adds_up:
        cause = "No way to place the pieces empties the board."
    advice = (Change("set", "goal", "place"),)
    return Explanation(cause, advice, purpose="To just fit the pieces in")


def _odds(puzzle: Puzzle, budget: Budget) -> Odds:
    if plays_as(puzzle, Puzzle) and puzzle.pieces:
        return _Search(puzzle, budget).odds()
    chances: dict[Puzzle, float] = {}

    def chance(at: Puzzle) -> float:
        """By the position's own methods, which a subclass may have changed."""
        if not at.solved and at not in chances:
            budget.spend(1)
            budget.reserve(len(chances) * NODE_BYTES)
            after = [chance(at.play(move)) for move in at.moves()]
            chances[at] = sum(after) / max(1, len(after))
        return chances.get(at, 1.0)

    moves = puzzle.moves()
    return len(moves), [move for move in moves if chance(puzzle.play(move))], chance(puzzle)


class _Search:
    """Layers of positions, one for each piece played, for a puzzle with one or more pieces."""

    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self.puzzle, self.expander = puzzle, _expander()(puzzle, budget)
        # For each layer of the last pass:
        self.sizes: list[int] = []  # its positions, before any was dropped
        self.edges: list[np.ndarray] = []  # (parent, child, option)
        self.legal: list[np.ndarray] = []  # each parent's number of legal moves

    def wins(self) -> Iterator[Moves]:
        """Wins that each leave fewer blocks than the one before. A limit raises Stopped.

        Each pass keeps only the snuggest positions of each layer, and more than the pass before.
        Only a pass that dropped none of them is taken as proof that nothing else wins.
        """
        beam, target = FIRST_BEAM, None
        while True:
            blocks = self._pass(beam, [target] * len(self.puzzle.pieces))
            if len(blocks):
                node = int(blocks.argmin())
                yield self._line(node)
                target = int(blocks[node]) - 1
            if target == -1 or max(self.sizes[:-1], default=0) <= beam:
                return
            beam *= WIDENING

    def odds(self) -> Odds:
        # If any last move wins, its count is enough, and a target of -1 keeps none of its boards.
        count = len(self.puzzle.pieces)
        counted = self.puzzle.goal == "place" and count > 1
        ends = self._pass(None, [*[None] * (count - 1), -1 if counted else None])
        first_moves, chances = int(self.legal[0][0]), np.ones(len(ends))
        if counted and len(self.legal) == count:
            chances = (self.legal.pop() > 0).astype(float)
        if not len(chances):
            return first_moves, [], 0.0
        for depth in reversed(range(len(self.legal))):
            edges, legal = self.edges[depth], self.legal[depth]
            wins = chances[edges[:, 1]]
            chances = np.bincount(edges[:, 0], wins, len(legal)) / np.maximum(legal, 1)
        winning = [self.expander.move(option) for option in edges[wins > 0, 2].tolist()]
        return first_moves, winning, float(chances[0])

    def _pass(self, beam: int | None, targets: list[int | None]) -> np.ndarray:
        """Build the layers, for the blocks that each win leaves. With no beam, keep every edge."""
        self.sizes, self.edges, self.legal = [], [], []
        nodes, held = self.expander.start, 0
        for depth, target in enumerate(targets, 1):
            nodes, scores, edges, legal = self.expander.expand(nodes, held, beam is None, target)
            self.sizes.append(size := len(nodes))
            if beam and size > beam and depth < len(targets):
                best = np.argsort(scores, kind="stable")[:beam]
                nodes, edges = nodes[best], edges[best]
            self.edges.append(edges)
            self.legal.append(legal)
            held += edges.nbytes
            if not size:
                break
        return scores

    def _line(self, node: int) -> Moves:
        moves = []
        for edges in reversed(self.edges):
            node, _, option = edges[node].tolist()
            moves.append(self.expander.move(option))
        return tuple(reversed(moves))


@cache
def _expander() -> type["Expander"]:
    """numba is first loaded here, so importing the game is quick."""
    from puzzlewidgets.blockgrid.kernel import Expander

    return Expander


@cache
def warm_up() -> None:
    """Compile the kernel, or load it from disk, before any search starts its clock."""
    puzzle = Puzzle((2, 2), frozenset([(0, 0)]), Supply((((0, 0),),)))
    next(_Search(puzzle, Budget(time_limit=None)).wins())
