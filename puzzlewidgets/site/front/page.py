"""Write the front page, and the scripts beside it."""

import json
from html import escape
from pathlib import Path
from zipfile import ZipFile

from puzzlewidgets.core import Position, project_files
from puzzlewidgets.drawing.svg import scenes_svg
from puzzlewidgets.site import runtime
from puzzlewidgets.site.bundles import Bundles, unpack
from puzzlewidgets.site.front.app_host import make_app
from puzzlewidgets.site.notebooks import NOTEBOOKS

_HERE = Path(__file__).parent
_ICON_FONT = "dist/1551f4f60c37af51121f.woff2"
_DOCUMENT = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>{style}</style>
<body class="pw-site">
<header>
<h1>{title}</h1>
<nav aria-label="Notebooks">{links}</nav>
</header>
<main>
<div id="waiting">
{picture}
<p>{instructions}</p>
<p id="words">The games need JavaScript, and a web address: they cannot run from a file.</p>
<progress aria-labelledby="words" hidden></progress>
</div>
<div id="app" class="unready"></div>
</main>
<script type="application/json" id="start">{start}</script>
<script>if (location.protocol !== "file:") words.textContent = "Loading…";</script>
<script type="module" src="front/page.js"></script>
</html>
"""


def write_front_page(site: Path, archives: Bundles, anywidget: Path) -> None:
    """The site's `python` folder must be there already."""
    _write_scripts(site / "front", archives, anywidget)
    notebook = json.loads((project_files.ROOT / "notebooks/app.ipynb").read_bytes())
    (cell,) = ["".join(x["source"]) for x in notebook["cells"] if x["cell_type"] == "code"]
    puzzle = _first_puzzle(cell)
    sizes = runtime.downloads(site / "python")
    links = [
        f'<a href="notebooks/lab/index.html?path={name}">{escape(words)}</a>'
        for name, words in NOTEBOOKS.items()
    ]
    document = _DOCUMENT.format(
        title=escape(notebook["metadata"]["title"]),
        style=(_HERE / "page.css").read_text(encoding="utf-8"),
        links="\n".join(links),
        picture=scenes_svg([puzzle.scene()]),
        instructions=escape(puzzle.instructions()),
        start=json.dumps({"cell": cell, "sizes": sizes}).replace("<", "\\u003c"),
    )
    (site / "index.html").write_text(document, encoding="utf-8")


def _write_scripts(folder: Path, archives: Bundles, anywidget: Path) -> None:
    unpack(archives["requirejs"], ["require.js"], folder)
    manager = archives["@jupyter-widgets/html-manager"]
    unpack(manager, ["dist/libembed-amd.js"], folder)
    unpack(manager, [_ICON_FONT], folder / "@jupyter-widgets")  # where its script looks for it
    with ZipFile(anywidget) as wheel:
        (folder / "anywidget.js").write_bytes(wheel.read("anywidget/nbextension/index.js"))
    for script in _HERE.glob("*.js"):
        (folder / script.name).write_bytes(script.read_bytes())


def _first_puzzle(cell: str) -> Position:
    app = make_app(cell)
    (explorer,) = app.tabs.children[0].children
    puzzle = explorer.position
    app.close()
    return puzzle
