"""Find a board whose shortest solution has a given length, with each generator in turn.

Effort is counted, not timed, so that a seed gives the same puzzle on any machine.
"""

import math
from contextlib import suppress
from copy import copy
from dataclasses import replace
from itertools import count
from random import Random

from puzzlewidgets.core import Budget, Result, Stats, Status, Stopped
from puzzlewidgets.match3.generator.guided_build import farthest, guided_build, stretched
from puzzlewidgets.match3.generator.random_build import Build, earlier_builds, random_build
from puzzlewidgets.match3.rules import Board
from puzzlewidgets.match3.sample import Recipe, attempt
from puzzlewidgets.match3.solver.compiled_search import CompiledSearch, EffortSpent

RANDOM_BOARDS = 150  # random boards are tried until there have been so many,
RANDOM_POSITIONS = 30_000  # or until their searches have expanded so many positions
BUILDS = 300  # random builds
CROWDED_BUILDS = 12  # the same, on a grid that is over half full, where most get stuck
TRIES = 5_000  # boards from guided builds, before giving up
CLIMBS = 60  # moves that are taken back from one build, at most
# The positions that a guided build's proof may take. Each proof that needs more raises that.
EFFORT = 4_000
GROWTH = 1.4
MOST_EFFORT = 3_000_000
BUILD_COST = 800  # the positions that take about as long as a build


class PuzzleFinder:
    """Looks for a board of the recipe that needs `least` to `most` moves."""

    def __init__(self, recipe: Recipe, least: int, most: int, rng: Random, budget: Budget) -> None:
        self.recipe = recipe
        self.least = least
        self.most = most
        self.rng = rng
        self.budget = budget
        self.tried = 0  # boards
        self.longest = 0  # the most moves that any of them needed
        self.effort = math.inf  # the positions that one proof may take
        self.distance = math.inf  # from the request to the nearest puzzle so far
        self.stats = Stats()  # of the last proof
        # Seeds keep their puzzles from release to release, so the random build serves just the
        # requests that it always has: the standard rules, with up to 30 blocks and 6 moves.
        self.pinned = recipe.blocks <= 30 and most <= 6 and not recipe.vertical and recipe.run == 3

    def find(self, *, endless: bool = False) -> Board | None:
        """A board that fits, or None once the tries are used up. A limit raises Stopped."""
        reporting = self.budget.on_candidate is not None
        if reporting:
            self._report_any_puzzle()
        found = self._random_board() or self._random_build() or self._guided_build(endless)
        if found is None:
            return None
        if reporting:
            self._report_found(found)
        return found.board

    # The three generators

    def _random_board(self) -> Build | None:
        # A large random board is slow to refute, and all but never clears in few moves.
        if self.recipe.blocks > 16:
            return None
        enough = self.budget.expanded + RANDOM_POSITIONS
        self.effort = math.inf if self.pinned else RANDOM_POSITIONS
        for _ in range(RANDOM_BOARDS):
            board = attempt(self.recipe, self.rng)
            if board and not self._dull(board):
                with suppress(EffortSpent):
                    # Where this loop stops depends on the positions expanded. So for pinned seeds
                    # the search is the plain one, whose count does not fall as the bound improves.
                    build = self._proved(Build(board, ()), self.most, plain=self.pinned)
                    if self._fits(build):
                        return build
            if self.budget.expanded > enough:
                break
        return None

    def _random_build(self) -> Build | None:
        if not self.pinned:
            return None
        crowded = 2 * self.recipe.blocks > self.recipe.rows * self.recipe.columns
        for number in range(CROWDED_BUILDS if crowded else BUILDS):
            moves = self.rng.randint(self.least, self.most) if number < 10 else self.most
            build = random_build(self.recipe, moves, self.rng)
            if found := self._lengthened(build, guided=False):
                return found
        return None

    def _guided_build(self, endless: bool) -> Build | None:
        self.effort = EFFORT
        enough = self.tried + TRIES
        batch: list[tuple[int, Build]] = []
        for number in count():
            if not endless and (self.tried > enough or number > TRIES / 5):
                break
            # Clears lower the bound, so a long puzzle is easier to prove with few clearing moves.
            moves = self.rng.randint(self.least, self.most)
            clearing = self.rng.randint(1, moves) if number > 1 else moves
            build = guided_build(self.recipe, clearing, self.rng, self.budget, freely=number > 3)
            if build and self.effort > EFFORT:  # some proof has been too slow
                build = self._best_of_batch(batch, build, moves)
            try:
                if found := self._lengthened(build, guided=True):
                    return found
            except EffortSpent:
                self.effort = min(GROWTH * self.effort, MOST_EFFORT)
        return None

    def _best_of_batch(
        self, batch: list[tuple[int, Build]], new: Build, moves: int
    ) -> Build | None:
        """Add a build to the batch. Once a proof is worth it, give the one nearest its bound."""
        new = stretched(new, moves, self.recipe, self.rng, self.budget)
        batch.append((moves - CompiledSearch(new.board, self.budget).bound, new))
        slack, best = min(batch, key=lambda pair: pair[0])
        if slack > 2 and len(batch) * BUILD_COST < self.effort:
            return None
        batch.clear()
        return best

    # Lengthening and proving

    def _lengthened(self, build: Build | None, *, guided: bool) -> Build | None:
        """Take back more moves until it fits, keeping each that leaves the puzzle no shorter."""
        self.budget.spend()
        if build is None:
            self._count()
            return None
        seen = {build.board.stacks}
        build = self._proved(build, len(build.solution) - 1)
        for _ in range(CLIMBS):
            if self._fits(build):
                return build
            options = earlier_builds(build, self.recipe, self.rng)
            if guided:
                unseen = (x for x in options if x.board.stacks not in seen)
                earlier = farthest(build, unseen, self.budget)
            else:
                earlier = next(options, None)
            if earlier is None:
                break
            seen.add(earlier.board.stacks)
            earlier = self._proved(earlier, len(build.solution))
            if len(build.solution) <= len(earlier.solution) <= self.most:
                build = earlier
        return None

    def _proved(self, build: Build, limit: int, *, plain: bool = False) -> Build:
        """The build with a shortest solution, if one within `limit` moves beats its own."""
        expanded = self.budget.expanded
        seconds = self.budget.seconds
        shorter = CompiledSearch(build.board, self.budget, plain=plain).shortest(limit, self.effort)
        self.stats = Stats(self.budget.expanded - expanded, (), self.budget.seconds - seconds)
        build = Build(build.board, shorter or build.solution)
        self.longest = max(self.longest, len(build.solution))
        self._count(build)
        return build

    def _fits(self, build: Build) -> bool:
        return len(build.solution) >= self.least and not self._dull(build.board)

    def _dull(self, board: Board) -> bool:
        """A lone tower, unless nothing but stacking was asked for."""
        return self.recipe.stack_probability < 1 and sum(map(bool, board.stacks)) == 1

    # Reporting candidates

    def _count(self, build: Build | None = None) -> None:
        """Report one more try, with its puzzle if that is the nearest yet."""
        self.tried += 1
        nearest = None
        if build and 0 < len(build.solution) <= self.most:
            distance: float = max(0, self.least - len(build.solution))
            if self._dull(build.board):
                distance += 0.5
            if distance < self.distance:
                self.distance = distance
                nearest = self._result(build)
        self.budget.tried(1, nearest)

    def _report_any_puzzle(self) -> None:
        """Report some puzzle soon, with fewer blocks if it must be."""
        recipe = self.recipe
        rng = copy(self.rng)  # so that the seed still gives its own puzzle
        while self.distance == math.inf and recipe.blocks >= recipe.run:
            scout = PuzzleFinder(recipe, self.least, self.most, rng, self.budget)
            scout.effort = EFFORT / 2
            for number in range(8):
                build = guided_build(recipe, min(3, self.most), rng, self.budget, freely=number > 1)
                if build:
                    with suppress(EffortSpent):
                        scout._lengthened(build, guided=True)
                if scout.distance < math.inf:
                    break
            self.distance = scout.distance + self.recipe.blocks - recipe.blocks
            blocks = recipe.blocks - 1 - recipe.blocks // 16
            recipe = replace(recipe, blocks=blocks, letters=recipe.letters[: blocks // recipe.run])

    def _report_found(self, build: Build) -> None:
        """Report the puzzle with the solution that `solve` gives, if that is quick to find."""
        with suppress(EffortSpent, Stopped):
            search = CompiledSearch(build.board, self.budget)
            solution = search.shortest(len(build.solution), 2 * EFFORT)
            build = Build(build.board, solution or build.solution)
        self.budget.tried(0, self._result(build))

    def _result(self, build: Build) -> Result:
        return Result(Status.SOLVED, build.board, build.solution, self.stats, self.most)
