"""Run one participant through a set of puzzles, with a log on disk."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, ClassVar

import anywidget
import traitlets

from puzzlewidgets.core import Position, Scene
from puzzlewidgets.core.arguments import switch
from puzzlewidgets.experiments.log_names import log_path
from puzzlewidgets.experiments.protocol import Protocol, name_of
from puzzlewidgets.experiments.referee import Referee
from puzzlewidgets.web.bundler import script, style
from puzzlewidgets.widgets.lifetime import Pictured


class Experiment(Pictured, anywidget.AnyWidget):
    """Run one participant through some puzzles in a notebook, and log every move.

    They see the instructions, a practice puzzle, one trial for each puzzle, and an end screen.
    After a crash, the same call goes on from where the log ends. To send the same experiment to
    someone as a file, use `pw.save(puzzles, "task.html", ...)`.

    Parameters
    ----------
    puzzles : DataFrame, list of positions or position
        The puzzles, all of one game.
    participant : str or int
        The participant's name.
    log : str or Path, optional
        The log file, or a folder for PARTICIPANT.jsonl. By default, the current folder.
    fullscreen : bool
        Whether the experiment covers the notebook once it starts. Shift+Esc uncovers it.
    title : str, optional
        The heading. By default, the game's name.
    instructions : str, optional
        Plain text for the first screen. By default, the game's rules.
    practice : bool or position
        True gives a two-move practice puzzle, and False gives none. Or pass a puzzle of your own.
        Practice is not logged.
    trial_seconds : float, optional
        The time limit of each trial.
    max_moves : int, optional
        The move limit of each trial. By default, the table's `max_moves` column.
    lengths : bool
        Whether each trial says how many moves its shortest solution has.
    undo : bool
        Whether the participant may undo, restart or lift a placed piece.
    shuffle : bool
        Whether each participant gets the puzzles in an order of their own.
    seed : int
        With the participant's name, this fixes the shuffled order.
    closing : str, optional
        Plain text for the end screen, such as a completion code.
    link : str, optional
        A web address for the end screen. "{participant}" in it is replaced by the name.
    **unknown
        Any other keyword is an error.

    Attributes
    ----------
    path : Path
        The log file. `pw.score(experiment.path)` turns it into a table.

    Examples
    --------
    >>> import puzzlewidgets as pw
    >>> from puzzlewidgets import match3
    >>> table = pw.build_set(match3, {2: 2, 3: 2})
    >>> experiment = pw.Experiment(table, participant="p01", log="logs", trial_seconds=60)
    >>> experiment
    <Experiment>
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
        title: str | None = None,
        instructions: str | None = None,
        practice: Position | bool = True,
        trial_seconds: float | None = None,
        max_moves: int | None = None,
        lengths: bool = True,
        undo: bool = True,
        shuffle: bool = False,
        seed: int = 0,
        closing: str | None = None,
        link: str | None = None,
        **unknown: Any,
    ) -> None:
        self.participant = name_of(participant)
        fullscreen = switch("fullscreen", fullscreen)
        protocol = Protocol(
            puzzles,
            title=title,
            instructions=instructions,
            practice=practice,
            trial_seconds=trial_seconds,
            max_moves=max_moves,
            lengths=lengths,
            undo=undo,
            shuffle=shuffle,
            seed=seed,
            closing=closing,
            link=link,
            **unknown,
        )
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
