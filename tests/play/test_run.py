import subprocess
import sys
from dataclasses import FrozenInstanceError

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from puzzlewidgets import blockgrid, kanoodle, match3
from puzzlewidgets.core import Gesture, game_of
from puzzlewidgets.play.run import Run

ROW = match3.parse("R.R.R")
STARTS = [
    ROW,
    match3.parse(".PYP./.YPY.", vertical=True),
    blockgrid.parse("##./.../... # ## # #/#", hand=2),
    kanoodle.parse("...../...../....#", kit={"A": "##/#.", "B": "###", "C": "##/##", "D": "####"}),
]
LIMITS = st.none() | st.integers(0, 4)
PICKS = st.integers(0, 999)


class Playing(RuleBasedStateMachine):
    """Holds a Run to a plain list of the lines that have stood, and a place in that list."""

    @initialize(start=st.sampled_from(STARTS), limit=LIMITS)
    def begin(self, start, limit):
        self.run, self.lines, self.at = Run(start, limit), [()], 0

    @property
    def line(self):
        return self.lines[self.at]

    def act(self, allowed, *request, line=None, at=None):
        before, seen = self.run, (self.run.line, self.run.position, self.run.future)
        if not allowed:
            with pytest.raises(ValueError, match=r"\w.*\.$"):
                before.act(*request)
            return None
        event = before.act(*request)
        if line is not None:
            self.lines, at = [*self.lines[: self.at + 1], line], self.at + 1
        self.run, self.at = event.after, at
        assert event.before is before
        assert (before.line, before.position, before.future) == seen
        assert event.frames[-1].settled == self.run.position
        self.check()
        return event

    def check(self):
        run, position = self.run, self.run.start
        for move in self.line:
            position = position.play(move)
        assert (run.line, run.position) == (self.line, position)
        assert run.replayed(run.solution).position == position
        assert run.max_moves is None or run.left == run.max_moves - len(self.line) >= 0
        assert (run.allows("undo"), run.allows("redo")) == (
            self.at > 0,
            self.at + 1 < len(self.lines),
        )
        cells = run.still().scene.cells
        assert {cell[1:] for cell in cells} == {cell[1:] for cell in position.scene().cells}
        assert len({cell.id for cell in cells}) == len(cells)

    @precondition(lambda self: self.run.position.moves())
    @rule(pick=PICKS)
    def move(self, pick):
        moves = self.run.position.moves()
        move = moves[pick % len(moves)]
        gesture, allowed = self.run.position.gesture(move), len(self.line) != self.run.max_moves
        if event := self.act(allowed, "gesture", gesture, line=(*self.line, move)):
            assert (event.action, event.move) == ("move", move)

    @rule(row=st.integers(0, 2), column=st.integers(0, 4))
    def tap(self, row, column):
        start = self.run.start
        under = [move for move in self.line if (row, column) in start.gesture(move).spots]
        rest = tuple(move for move in self.line if move not in under)
        lifts = game_of(start).any_order and under
        if event := self.act(lifts, "gesture", Gesture(((row, column),)), line=rest):
            assert (event.action, [event.move]) == ("lift", under)

    @rule()
    def undo(self):
        self.act(self.at > 0, "undo", at=self.at - 1)

    @rule()
    def redo(self):
        self.act(self.at + 1 < len(self.lines), "redo", at=self.at + 1)

    @rule()
    def restart(self):
        self.act(self.at > 0, "restart", at=0)

    @rule(limit=LIMITS)
    def change_the_limit(self, limit):
        self.run = self.run.within(limit)
        while limit is not None and max(map(len, self.lines)) > limit:
            self.lines.pop()
        self.at = min(self.at, len(self.lines) - 1)
        self.check()


TestPlaying = Playing.TestCase
TestPlaying.settings = settings(max_examples=60, stateful_step_count=25)


def test_an_event_cannot_be_changed():
    event = Run(ROW).act("move", move=ROW.moves()[0])
    for holder, name in (event, "move"), (event.after, "past"):
        with pytest.raises(FrozenInstanceError):
            setattr(holder, name, ())


def test_playing_loads_no_widgets():
    code = """import sys, puzzlewidgets.play.coach, puzzlewidgets.play.screen
assert not {"ipywidgets", "anywidget", "traitlets"} & {*sys.modules}"""
    subprocess.run([sys.executable, "-c", code], check=True)
