"""One HTML file that plays puzzles with no Python, server or network.

A game can be saved so if a rules.js lies beside the module that defines its positions. A page.py
there may give `data(position)`: the looks and shapes that rules.js should not have to repeat.
"""

import json
import re
import sys
from html import escape
from importlib import import_module
from itertools import groupby
from pathlib import Path
from typing import Any, Unpack

from puzzlewidgets.core import Look, Piece, Position, Result, Scene, game_of
from puzzlewidgets.core.frames import solution_frames
from puzzlewidgets.drawing.scene_json import Json, look_json, scene_json
from puzzlewidgets.experiments.log import LOG
from puzzlewidgets.experiments.protocol import Options, Protocol, name_of, switch
from puzzlewidgets.play.run import Run, runs_for
from puzzlewidgets.play.screen import mode_of
from puzzlewidgets.web.bundler import expression, style

_DOCUMENT = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>{style}</style>
<body>
<noscript>This page needs JavaScript. Open the file in a browser, not in a preview.</noscript>
<script type="application/json" id="task">{task}</script>
<script>{page}.main(JSON.parse(document.getElementById("task").text), {rules}.rules);</script>
</html>
"""
_NO_NETWORK = (
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:"
)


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
        puzzles = puzzles.start
    if not hasattr(puzzles, "columns") and hasattr(puzzles, "__iter__"):
        puzzles = list(puzzles)
    rules = [rules_for(run.start) for run in runs_for(puzzles, None)]
    options.setdefault("practice", len(rules) > 1)
    protocol = Protocol(puzzles, **options)
    task = page_data(protocol, answers=switch("answers", answers))
    task["participant"] = None if participant is None else name_of(participant)
    document = _DOCUMENT.format(
        policy=_NO_NETWORK,
        title=escape(protocol.options["title"]),
        style=style(
            "web/board.css", "web/play_area.css", "experiments/runner.css", "experiments/page.css"
        ),
        task=json.dumps(task, separators=(",", ":")).replace("<", "\\u003c"),
        page=expression("experiments/page.js"),
        rules=expression(rules[0]),
    )
    path.write_text(document, encoding="utf-8", errors="xmlcharrefreplace")


def rules_for(position: Position) -> Path:
    kind = type(position)
    module = getattr(sys.modules.get(kind.__module__), "__file__", None)
    path = Path(module or "").with_name("rules.js") if module else None
    named = rf"export const game = [\"']{re.escape(position.game)}[\"']"
    if not (path and path.is_file() and re.search(named, path.read_text(encoding="utf-8"))):
        raise ValueError(
            f"A page has no Python, so it needs a rules.js for {position.game!r} beside the file "
            f"that defines {kind.__name__}, and there is none. Write one, as docs/experiments.md "
            "shows, or play these puzzles in a notebook."
        )
    return path


def page_data(protocol: Protocol, *, answers: bool = False) -> Json:
    shared: dict[str, int] = {}  # as JSON, each value that some puzzle needs, and its index

    def puzzle(run: Run, trial: Json) -> Json:
        texts = {name: json.dumps(_plain(x)) for name, x in _own_data(run.start).items()}
        data = {name: shared.setdefault(text, len(shared)) for name, text in texts.items()}
        return {"trial": trial, "data": data, "mode": mode_of(run.start)}

    puzzles = list(map(puzzle, protocol.runs, protocol.trials))
    for each, result in zip(puzzles, protocol.results if answers else (), strict=False):
        each["solution"] = _captioned(result)
    practice = protocol.practice
    return {
        "format": {"format": LOG.name, "format_version": LOG.version},
        "task": protocol.task,
        "options": protocol.options,
        "words": protocol.words(),
        "answers": answers,
        "any_order": protocol.game.any_order,
        "practice": practice and puzzle(practice, {"puzzle": str(practice.start)}),
        "puzzles": puzzles,
        "shared": list(map(json.loads, shared)),
    }


def _own_data(position: Position) -> Json:
    """A position's rules, and what its game's page.py gives. Without one, its scene."""
    rules = game_of(position).parameters.rules
    data = {name: value for name, value in position.keywords().items() if name in rules}
    package = type(position).__module__.rpartition(".")[0]
    if package and rules_for(position).with_name("page.py").is_file():
        return data | import_module(f"{package}.page").data(position)
    return data | {"scene": position.scene()}


def _plain(value: Any) -> Any:
    if isinstance(value, Look):
        return look_json(value)
    if isinstance(value, Scene):
        return scene_json(value)
    if isinstance(value, dict | Piece):
        items = value._asdict() if isinstance(value, Piece) else value
        return {name: _plain(part) for name, part in items.items()}
    return list(map(_plain, value)) if isinstance(value, list | tuple) else value


def _captioned(result: Result) -> list[tuple[str, list[str]]]:
    """Each move's name, and the captions of the frames that rules.js will make for it."""
    moves = groupby(solution_frames(result)[1:], lambda frame: frame.move)
    return [(str(result.moves[n - 1]), [f.scene.caption for f in frames]) for n, frames in moves]
