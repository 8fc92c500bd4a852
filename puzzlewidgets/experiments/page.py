"""One HTML file that plays puzzles with no Python, server or network.

A game can be saved so if a rules.js lies beside the module that defines its positions. A page.py
there may give `data(position)`: the looks and shapes that rules.js should not have to repeat.
"""

import json
import re
import sys
from collections.abc import Sequence
from importlib import import_module
from itertools import groupby
from pathlib import Path
from typing import Any, Unpack

from puzzlewidgets.core import Look, Piece, Position, Result, Scene, game_of
from puzzlewidgets.core.arguments import switch
from puzzlewidgets.core.frames import solution_frames
from puzzlewidgets.drawing.scene_json import Json, look_json, scene_json
from puzzlewidgets.experiments.log import LOG
from puzzlewidgets.experiments.protocol import Options, Protocol, name_of
from puzzlewidgets.play.run import Run
from puzzlewidgets.play.screen import mode_of
from puzzlewidgets.table.reader import positions_in
from puzzlewidgets.web.bundler import expression
from puzzlewidgets.web.document import json_element, write_document

_BODY = """\
<noscript>This page needs JavaScript. Open the file in a browser, not in a preview.</noscript>
{task}
<script>{page}.main(JSON.parse(document.getElementById("task").text), {rules}.rules);</script>"""


def write_page(
    path: Path,
    puzzles: Any,
    *,
    answers: bool = False,
    participant: str | int | None = None,
    **options: Unpack[Options],
) -> None:
    """With `answers`, each trial ends with a stepper. Without `participant`, the page asks."""
    if isinstance(puzzles, Result):
        options.setdefault("max_moves", puzzles.max_moves)
    puzzles = rereadable(puzzles)
    rules = [rules_for(start) for start in positions_in(puzzles)]
    options.setdefault("practice", len(rules) > 1)
    protocol = Protocol(puzzles, **options)
    task = page_data(protocol, answers=switch("answers", answers))
    task["participant"] = None if participant is None else name_of(participant)
    write_playable(path, task, script="experiments/page.js", rules=rules[0])


def rereadable(puzzles: Any) -> Any:
    """The puzzles in a form that can be gone through twice. A result stands for its start."""
    if isinstance(puzzles, Result):
        return puzzles.start
    if not hasattr(puzzles, "columns") and hasattr(puzzles, "__iter__"):
        return list(puzzles)
    return puzzles


def write_playable(
    path: Path, task: Json, *, script: str, rules: Path, extra_sheets: Sequence[str] = ()
) -> None:
    """Write a page that passes `task` and the game's rules to the `main` of `script`."""
    body = _BODY.format(
        task=json_element("task", task),
        page=expression(script),
        rules=expression(rules),
    )
    sheets = ["web/board.css", "web/play_area.css", "experiments/runner.css", *extra_sheets]
    write_document(path, title=task["options"]["title"], sheets=sheets, body=body)


def rules_for(position: Position) -> Path:
    kind = type(position)
    module_file = getattr(sys.modules.get(kind.__module__), "__file__", None)
    if module_file:
        path = Path(module_file).with_name("rules.js")
        names_the_game = rf"export const game\s*=\s*[\"']{re.escape(position.game)}[\"']"
        if path.is_file() and re.search(names_the_game, path.read_text(encoding="utf-8")):
            return path
    raise ValueError(
        f"A page has no Python, so it needs a rules.js for {position.game!r} beside the file "
        f"that defines {kind.__name__}, and there is none. Write one, as "
        "docs/reference/logs.md shows, or play these puzzles in a notebook. "
        'To show one solution, which needs no rules.js, save it with mode="solution".'
    )


def page_data(protocol: Protocol, *, answers: bool = False) -> Json:
    shared: dict[str, int] = {}  # as JSON, each value that some puzzle needs, and its index

    def puzzle_json(run: Run, trial: Json) -> Json:
        indices = {}
        for name, value in _own_data(run.start).items():
            indices[name] = shared.setdefault(json.dumps(_plain(value)), len(shared))
        return {"trial": trial, "data": indices, "mode": mode_of(run.start)}

    puzzles = list(map(puzzle_json, protocol.runs, protocol.trials))
    if answers:
        for puzzle, result in zip(puzzles, protocol.results, strict=True):
            puzzle["solution"] = _captioned(result)
    practice = None
    if protocol.practice:
        practice = puzzle_json(protocol.practice, {"puzzle": str(protocol.practice.start)})
    return {
        "format": {"format": LOG.name, "format_version": LOG.version},
        "task": protocol.task,
        "options": protocol.options,
        "words": protocol.words(),
        "answers": answers,
        "any_order": protocol.game.any_order,
        "practice": practice,
        "puzzles": puzzles,
        "shared": list(map(json.loads, shared)),
    }


def _own_data(position: Position) -> Json:
    """A position's rules, and what its game's page.py gives. Without one, its scene."""
    rules = game_of(position).parameters.rules
    data = {name: value for name, value in position.keywords().items() if name in rules}
    package, _, _ = type(position).__module__.rpartition(".")
    if package and rules_for(position).with_name("page.py").is_file():
        # The game may be a user's own, so no import statement could name its package.
        return data | import_module(f"{package}.page").data(position)
    return data | {"scene": position.scene()}


def _plain(value: Any) -> Any:
    if isinstance(value, Look):
        return look_json(value)
    if isinstance(value, Scene):
        return scene_json(value)
    if isinstance(value, Piece):
        return _plain(value._asdict())
    if isinstance(value, dict):
        return {name: _plain(part) for name, part in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(part) for part in value]
    return value


def _captioned(result: Result) -> list[tuple[str, list[str]]]:
    """Each move's name, and the captions of the frames that rules.js will make for it."""
    after_the_start = solution_frames(result)[1:]
    moves, _ = result.start.showing_order(result.moves)
    captioned = []
    for number, frames in groupby(after_the_start, lambda frame: frame.move):
        captions = [frame.scene.caption for frame in frames]
        captioned.append((str(moves[number - 1]), captions))
    return captioned
