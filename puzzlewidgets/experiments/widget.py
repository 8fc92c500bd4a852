"""Run one participant through a set of puzzles, with a log on disk."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, ClassVar, Unpack

import anywidget
import traitlets

from puzzlewidgets.core import Scene
from puzzlewidgets.experiments.log_names import log_path
from puzzlewidgets.experiments.protocol import Options, Protocol, name_of, switch
from puzzlewidgets.experiments.referee import Referee
from puzzlewidgets.web.bundler import script, style
from puzzlewidgets.widgets.lifetime import Pictured


class Experiment(Pictured, anywidget.AnyWidget):
    """Instructions and a practice puzzle, then a trial for each puzzle, then an end screen.

    Each event goes to `log` as it happens: a file, or a folder for "PARTICIPANT.jsonl". The same
    call goes on from where that log ends. From Start on, `fullscreen` covers the notebook.
    The options are title, instructions, practice, trial_seconds, max_moves, lengths, undo, shuffle,
    seed, closing and link. Score the log with `pw.score(experiment.path)`.
    """

    _esm = script("experiments/widget.js")
    _css = style("web/board.css", "web/play_area.css", "experiments/runner.css")
    _open: ClassVar[dict[Path, "Experiment"]] = {}  # the ones that hold a log

    fullscreen = traitlets.Bool(True).tag(sync=True)

    def __init__(
        self,
        puzzles: Any,
        *,
        participant: str | int,
        log: str | Path | None = None,
        fullscreen: bool = True,
        **options: Unpack[Options],
    ) -> None:
        self.participant = name_of(participant)
        fullscreen = switch("fullscreen", fullscreen)
        protocol = Protocol(puzzles, **options)
        self.path = log_path(log, self.participant)
        if earlier := self._open.get(self.path):
            # Running the cell again takes over, but a call that is refused must stop nobody.
            earlier._referee.check(protocol, self.participant)
            earlier.close()
        self._referee: Referee = Referee(protocol, self.participant, self.path, "notebook")
        self._open[self.path] = self
        self._view = None
        super().__init__(fullscreen=fullscreen)
        self.on_msg(self._hear)

    def _hear(self, _widget: Any, message: dict[str, Any], _buffers: Any) -> None:
        referee = self._referee
        answerers: dict[str, Any] = {"open": referee.open, "look": referee.look, "act": referee.act}
        if message.get("ask") not in answerers:
            return
        if message["ask"] == "open":
            self._view = message["view"]
        reply = {"view": message["view"], "number": message["number"]}
        try:
            if message["view"] != self._view:
                reply["error"] = "This experiment was continued in another window."
            else:
                reply["answer"] = answerers[message["ask"]](**message["details"])
        except OSError as error:
            reply["error"] = f"The log could not be written. {error}"
        except Exception as error:  # an exception in a callback would show nowhere
            reply["error"] = f"{type(error).__name__}: {error}"
        self.send(reply)

    def close(self) -> None:
        """Let go of the log."""
        if self in self._open.values():  # not so if the call was refused
            del self._open[self.path]
            self._referee.close()
        super().close()

    def _picture(self) -> tuple[Sequence[Scene], str]:
        protocol = self._referee.protocol  # no trial is shown before its time
        scene = protocol.practice.start.scene() if protocol.practice else Scene((4, 8))
        return [scene], "Run this in Jupyter to begin."
