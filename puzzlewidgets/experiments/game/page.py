"""A campaign as one HTML file: an experiment's page data, with levels and the game's screens."""

import warnings
from pathlib import Path
from typing import Any

from puzzlewidgets.core import Result, Status
from puzzlewidgets.core.arguments import switch
from puzzlewidgets.drawing.scene_json import Json
from puzzlewidgets.experiments.game.log import GAME_LOG
from puzzlewidgets.experiments.page import page_data, rereadable, rules_for, write_playable
from puzzlewidgets.experiments.protocol import Protocol, name_of
from puzzlewidgets.table.levels import Level, level_columns, levels_of
from puzzlewidgets.table.reader import positions_in, read_rows
from puzzlewidgets.table.rows import digest

LOGGED_OPTIONS = ("title", "instructions", "lengths", "undo")


def write_game_page(
    path: Path,
    puzzles: Any,
    *,
    title: str | None = None,
    instructions: str | None = None,
    answers: bool = False,
    max_moves: int | None = None,
    lengths: bool = True,
    undo: bool = True,
    participant: str | int | None = None,
    closing: str | None = None,
) -> None:
    """With `answers`, the page gives hints. Without `participant`, it makes up a name."""
    if isinstance(puzzles, Result) and max_moves is None:
        max_moves = puzzles.max_moves
    puzzles, levels = _in_order_of_play(rereadable(puzzles))
    rules = [rules_for(start) for start in positions_in(puzzles)]
    protocol = Protocol(
        puzzles,
        title=title,
        instructions=instructions,
        practice=False,
        max_moves=max_moves,
        lengths=lengths,
        undo=undo,
        closing=closing,
    )
    _warn_of_impossible(protocol.results, levels)
    data = _game_data(protocol, levels, switch("answers", answers))
    data["participant"] = None if participant is None else name_of(participant)
    write_playable(
        path,
        data,
        script="experiments/game/page.js",
        rules=rules[0],
        extra_sheets=["web/level_grid.css", "experiments/game/page.css"],
    )


def _in_order_of_play(puzzles: Any) -> tuple[Any, list[Level]]:
    """The puzzles and their levels, both sorted. Puzzles with no levels make one chapter."""
    rows = read_rows(puzzles)
    if not rows or not level_columns(rows[0]):
        return puzzles, [Level(1, number) for number in range(1, len(rows) + 1)]
    levels = levels_of(rows)
    order = sorted(range(len(levels)), key=lambda index: levels[index])
    return puzzles.iloc[order], sorted(levels)


def _warn_of_impossible(results: list[Result], levels: list[Level]) -> None:
    impossible = [
        str(level)
        for level, result in zip(levels, results, strict=True)
        if result.status is Status.IMPOSSIBLE
    ]
    if impossible:
        warnings.warn(
            f"These levels cannot be won: {', '.join(impossible)}. Correct them or their "
            "max_moves, or replace them with build_campaign(game, keep=campaign).",
            stacklevel=4,
        )


def _game_data(protocol: Protocol, levels: list[Level], answers: bool) -> Json:
    data = page_data(protocol, answers=answers)
    for puzzle, level in zip(data["puzzles"], levels, strict=True):
        puzzle["trial"] = puzzle["trial"] | level._asdict()
    options = {name: protocol.options[name] for name in LOGGED_OPTIONS}
    data["options"] = {"mode": "game", **options, "answers": answers}
    data["format"] = {"format": GAME_LOG.name, "format_version": GAME_LOG.version}
    # Saved progress is found by this name, so the way that it is made must never change.
    data["task"] = f"{digest(protocol.task, levels, answers):012x}"
    return data
