"""Simulated participants, to try an analysis before anyone has played."""

import random
from pathlib import Path
from typing import Any

from puzzlewidgets.core.arguments import number
from puzzlewidgets.experiments.log import LOG
from puzzlewidgets.experiments.log_names import log_path
from puzzlewidgets.experiments.protocol import Protocol, name_of
from puzzlewidgets.experiments.referee import Referee
from puzzlewidgets.table import journal
from puzzlewidgets.table.rows import digest

SECONDS_A_MOVE = 4  # the median time to think, for each move that a win still needs
PATIENCE = 0.6  # the chance of starting again from a lost position, where that is allowed


def simulate(
    puzzles: Any,
    *,
    participant: str,
    log: str | Path,
    skill: float = 0.8,
    trial_seconds: float | None = None,
    max_moves: int | None = None,
    undo: bool = True,
    shuffle: bool = False,
    seed: int = 0,
    **options: Any,
) -> Path:
    """Write the log of a made-up participant, so that you can try an analysis before anyone plays.

    It is no model of how people play. Its rows in `score` have the source "simulated".

    Parameters
    ----------
    puzzles : DataFrame, list of positions or position
        The puzzles, all of one game.
    participant : str
        The made-up name.
    log : str or Path
        The log file, or a folder for it. A simulated log there is replaced, but never a real one.
    skill : float
        The chance that each move is a best one. Otherwise it is a random legal move.
    trial_seconds, max_moves, undo, shuffle, seed
        As in `Experiment`.
    **options
        Those of `Experiment` that only change its words: title, instructions, lengths, closing,
        link.

    Returns
    -------
    Path
        The log file.

    Examples
    --------
    >>> from puzzlewidgets import match3
    >>> from puzzlewidgets.play.simulate import simulate
    >>> simulate(match3.parse("R.R.R"), participant="sim1", log="logs").name
    'sim1.jsonl'
    """
    skill = number("skill", skill, 0, 1)
    participant = name_of(participant)
    options["practice"] = False
    protocol = Protocol(
        puzzles,
        trial_seconds=trial_seconds,
        max_moves=max_moves,
        undo=undo,
        shuffle=shuffle,
        seed=seed,
        **options,
    )
    path = log_path(log, participant)
    if path.is_file():
        earlier = journal.read(path.read_bytes(), LOG, path)
        if earlier.header.get("source") == "simulated":
            path.unlink()
    referee = Referee(protocol, participant, path, "simulated")
    try:
        for trial in referee.trials:
            chance = random.Random(digest(protocol.task, participant, trial.number))
            _play(referee, trial.number, skill, chance)
    finally:
        referee.close()
    return path


def _play(referee: Referee, place: int, skill: float, chance: random.Random) -> None:
    ms = 0.0
    trial = referee.record(place, "shown", ms)
    while not trial.outcome:
        run = trial.run
        best = referee.protocol.game.solve(run.position, max_moves=run.left).moves
        median_ms = 1000 * SECONDS_A_MOVE * max(1, len(best))
        ms = round(ms + median_ms * chance.lognormvariate(0, 0.5), 1)
        if trial.deadline is not None and ms >= trial.deadline:
            trial = referee.record(place, "timeout", trial.deadline)
        elif best:
            move = best[0] if chance.random() < skill else chance.choice(run.position.moves())
            trial = referee.record(place, "move", ms, move)
        elif trial.undo and run.moves and chance.random() < PATIENCE:
            trial = referee.record(place, "restart", ms)
        else:
            trial = referee.record(place, "give up", ms)
