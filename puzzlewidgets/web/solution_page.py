"""One HTML file that steps through a solution. It holds the frames, so it needs no game's rules."""

from html import escape
from pathlib import Path
from typing import Any

from puzzlewidgets.core import Result, Status
from puzzlewidgets.core.frames import Frame, solution_frames
from puzzlewidgets.core.words import shown
from puzzlewidgets.drawing.scene_json import Json, frame_json
from puzzlewidgets.play.one_result import one_result
from puzzlewidgets.web.bundler import expression
from puzzlewidgets.web.document import json_element, write_document

_BODY = """\
<noscript>{words}</noscript>
{solution}
<script>{page}.main(JSON.parse(document.getElementById("solution").text));</script>"""


def write_solution_page(path: Path, thing: Any, *, title: str | None = None) -> None:
    """Show a Result, or a position's shortest solution. An impossible one shows its reason."""
    if title is not None and not isinstance(title, str):
        raise TypeError(f"title must be text, but title={shown(title)}.")
    result = one_result(thing, 'A page with mode="solution"')
    if result.status is Status.UNKNOWN:
        problem = "There is no solution to show, since the search did not finish."
        raise ValueError(f"{problem} {result.reason}".strip())
    frames = solution_frames(result)
    solution = {
        "title": title,
        "verdict": result.verdict,
        "reason": result.reason,
        "changes": _changes(frames),
    }
    body = _BODY.format(
        words=_in_words(title, result, frames),
        solution=json_element("solution", solution),
        page=expression("web/solution_page.js"),
    )
    sheets = ["web/board.css", "web/solution_page.css"]
    write_document(path, title=title or result.verdict, sheets=sheets, body=body)


def _changes(frames: list[Frame]) -> list[Json]:
    """Each frame as JSON, without the fields that are the same as in the frame before."""
    changes = []
    before: Json = {}
    for frame in map(frame_json, frames):
        changes.append({name: value for name, value in frame.items() if value != before.get(name)})
        before = frame
    return changes


def _in_words(title: str | None, result: Result, frames: list[Frame]) -> str:
    """The solution as HTML, for a preview or a frame that runs no JavaScript."""
    captions: dict[int, str] = {}  # the first of each move, which says what was played
    for frame in frames[1:]:
        captions.setdefault(frame.move, frame.scene.caption)
    lines = []
    if title:
        lines.append(f"<h1>{escape(title)}</h1>")
    lines.append(f"<p>The puzzle: <code>{escape(str(result.start))}</code></p>")
    lines.append(f"<p>{result.verdict}. {escape(result.reason)}</p>")
    if captions:
        items = "".join(f"<li>{escape(caption)}</li>" for caption in captions.values())
        lines.append(f"<ol>{items}</ol>")
    lines.append("<p>To see the board, open this file in a browser with JavaScript on.</p>")
    return "\n".join(lines)
