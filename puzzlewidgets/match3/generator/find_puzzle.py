"""The hunt for a board of a given length: draw, build, lengthen and prove.

Effort is counted, not timed, so that a seed gives the same puzzle on any machine.
"""

import math
from contextlib import suppress
from copy import copy
from dataclasses import replace
from itertools import count
from random import Random

from puzzlewidgets.core import Budget, Result, Stats, Status, Stopped
from puzzlewidgets.match3.generator import guided_build, random_build
from puzzlewidgets.match3.generator.random_build import Build, earlier_builds
from puzzlewidgets.match3.rules import Board
from puzzlewidgets.match3.sample import Recipe, attempt
from puzzlewidgets.match3.solver.compiled_search import CompiledSearch, EffortSpent

RANDOM_BOARDS = 150
RANDOM_POSITIONS = 30_000
BUILDS = 300
CLIMBS = 60
TRIES = 5_000  # boards from the guided builder, before giving up
# The positions that a proof may take. Each proof that needs more raises this by a share.
EFFORT, GROWTH, MOST_EFFORT = 4_000, 1.4, 3_000_000
BUILD_COST = 800  # the positions that take about as long as a build


class PuzzleFinder:
    def __init__(self, recipe: Recipe, least: int, most: int, rng: Random, budget: Budget) -> None:
        self.recipe, self.least, self.most, self.rng, self.budget = recipe, least, most, rng, budget
        self.tried = self.longest = 0
        self.effort = math.inf
        self.distance = math.inf  # from the request to the nearest puzzle so far
        self.stats = Stats()  # of the last proof
        # Seeds keep their puzzles from release to release, so each way must stay as it is. The
        # second serves only the standard rules, for up to 30 blocks, 6 moves and a half-full grid.
        # A fuller grid begins the same way, but soon turns to the guided builder.
        self.pinned = recipe.blocks <= 30 and most <= 6 and not recipe.vertical and recipe.run == 3
        self.builds = BUILDS if 2 * recipe.blocks <= recipe.rows * recipe.columns else 12

    def find(self, *, endless: bool = False) -> Board | None:
        """A board that fits, or None once the tries are used up. A limit raises Stopped."""
        watched = self.budget.on_candidate is not None
        if watched:
            self._scout()
        draft = self._drawn() or self._built_at_random() or self._built_to_be_proved(endless)
        if draft and watched:
            with suppress(
                EffortSpent, Stopped
            ):  # the line that `solve` gives, if that is quick to find
                line = CompiledSearch(draft.board, self.budget).shortest(
                    len(draft.line), 2 * EFFORT
                )
                draft = Build(draft.board, line or draft.line)
            self.budget.tried(0, self._result(draft))
        return draft.board if draft else None

    def _scout(self) -> None:
        """Report some puzzle soon, with fewer blocks if it must be. The hunt's draws stay put."""
        self._warm_up()
        recipe, rng = self.recipe, copy(self.rng)
        while self.distance == math.inf and recipe.blocks >= recipe.run:
            scout = PuzzleFinder(recipe, self.least, self.most, rng, self.budget)
            scout.effort = EFFORT / 2
            for number in range(8):
                if draft := guided_build.build(recipe, min(3, self.most), rng, freely=number > 1):
                    with suppress(EffortSpent):
                        scout._lengthened(draft, guided=True)
                if scout.distance < math.inf:
                    break
            self.distance = scout.distance + self.recipe.blocks - recipe.blocks
            blocks = recipe.blocks - 1 - recipe.blocks // 16
            recipe = replace(recipe, blocks=blocks, letters=recipe.letters[: blocks // recipe.run])

    def _drawn(self) -> Build | None:
        # A large random board is dear to refute and all but never clears in few moves.
        if self.recipe.blocks > 16:
            return None
        enough = self.budget.expanded + RANDOM_POSITIONS
        self.effort = math.inf if self.pinned else RANDOM_POSITIONS
        for _ in range(RANDOM_BOARDS):
            board = attempt(self.recipe, self.rng)
            if board and not self._dull(board):
                with suppress(EffortSpent):
                    # Where this stops turns on the positions expanded, and so on the bound.
                    draft = self._proved(Build(board, ()), self.most, plain=self.pinned)
                    if self._fits(draft):
                        return draft
            if self.budget.expanded > enough:
                break
        return None

    def _built_at_random(self) -> Build | None:
        for number in range(self.builds if self.pinned else 0):
            moves = self.rng.randint(self.least, self.most) if number < 10 else self.most
            draft = random_build.build(self.recipe, moves, self.rng)
            if draft := self._lengthened(draft, guided=False):
                return draft
        return None

    def _built_to_be_proved(self, endless: bool) -> Build | None:
        self._warm_up()
        self.effort, enough = EFFORT, self.tried + TRIES
        batch: list[tuple[int, Build]] = []
        for number in count():
            if not endless and (self.tried > enough or number > TRIES / 5):
                break
            # Clears lower the bound, so a long puzzle is easier to prove with few clearing moves.
            moves = self.rng.randint(self.least, self.most)
            clearing = self.rng.randint(1, moves) if number > 1 else moves
            draft = guided_build.build(self.recipe, clearing, self.rng, freely=number > 3)
            if draft and self.effort > EFFORT:  # proofs are dear: try only the best of a batch
                draft = guided_build.stretched(draft, moves, self.recipe, self.rng)
                batch.append((moves - CompiledSearch(draft.board, self.budget).bound, draft))
                slack, draft = min(batch, key=lambda pair: pair[0])
                if slack <= 2 or len(batch) * BUILD_COST >= self.effort:
                    batch.clear()
                else:
                    draft = None
            try:
                if draft := self._lengthened(draft, guided=True):
                    return draft
            except EffortSpent:
                self.effort = min(GROWTH * self.effort, MOST_EFFORT)
        return None

    def _lengthened(self, draft: Build | None, *, guided: bool) -> Build | None:
        """Take back more moves, keeping each that leaves the puzzle no shorter."""
        self.budget.spend()
        if draft is None:
            self._count()
            return None
        draft, seen = self._proved(draft, len(draft.line) - 1), {draft.board.stacks}
        for _ in range(CLIMBS):
            if self._fits(draft):
                return draft
            options = earlier_builds(draft, self.recipe, self.rng)
            if guided:
                earlier = guided_build.farthest(
                    draft, (x for x in options if x.board.stacks not in seen)
                )
            else:
                earlier = next(options, None)
            if earlier is None:
                break
            seen.add(earlier.board.stacks)
            earlier = self._proved(earlier, len(draft.line))
            if len(draft.line) <= len(earlier.line) <= self.most:
                draft = earlier
        return None

    def _proved(self, draft: Build, limit: int, *, plain: bool = False) -> Build:
        """The draft with a shortest line. One with a line need only be searched for a shorter."""
        expanded, seconds = self.budget.expanded, self.budget.seconds
        line = CompiledSearch(draft.board, self.budget, plain=plain).shortest(limit, self.effort)
        self.stats = Stats(self.budget.expanded - expanded, (), self.budget.seconds - seconds)
        draft = Build(draft.board, line or draft.line)
        self.longest = max(self.longest, len(draft.line))
        self._count(draft)
        return draft

    def _warm_up(self) -> None:
        """Most small orders do without the builder's kernel. Compiling it is off the clock."""
        with self.budget.paused():
            guided_build.warm_up()

    def _count(self, draft: Build | None = None) -> None:
        self.tried += 1
        nearest = None
        if draft and 0 < len(draft.line) <= self.most:
            distance = max(0, self.least - len(draft.line)) + self._dull(draft.board) / 2
            if distance < self.distance:
                self.distance, nearest = distance, self._result(draft)
        self.budget.tried(1, nearest)

    def _result(self, draft: Build) -> Result:
        return Result(Status.SOLVED, draft.board, draft.line, self.stats, self.most)

    def _fits(self, draft: Build) -> bool:
        return len(draft.line) >= self.least and not self._dull(draft.board)

    def _dull(self, board: Board) -> bool:
        """A lone tower, unless nothing but stacking was asked for."""
        return self.recipe.stack_probability < 1 and sum(map(bool, board.stacks)) == 1
