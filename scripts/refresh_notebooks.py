"""Run notebooks and save them as they are committed: with pictures, without live widgets.

A saved widget shows "model not found" until its cell is run, so only its PNG is kept.

    uv run python scripts/refresh_notebooks.py [NOTEBOOK ...]
"""

import os
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

WIDGET = "application/vnd.jupyter.widget-view+json"
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
# Run first and not saved, or the pictures would show a solver that is still loading.
WARM_UP = """
import puzzlewidgets as _pw
for _name in _pw._GAME_NAMES:
    _pw.core.game_of(_name).warm_up()
"""


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    where = {"metadata": {"path": path.parent}}
    notebook.cells.insert(0, nbformat.v4.new_code_cell(WARM_UP))
    NotebookClient(notebook, record_timing=False, resources=where).execute()
    del notebook.cells[0]
    for number, cell in enumerate((c for c in notebook.cells if c.cell_type == "code"), 1):
        for part in cell, *cell.outputs:
            if "execution_count" in part:
                part["execution_count"] = number
    title = {"title": notebook.metadata["title"]} if "title" in notebook.metadata else {}
    notebook.metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}, **title}
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            if WIDGET in data.get("text/html", ""):
                del data["text/html"]
            if data.pop(WIDGET, None) and "%|" in data["text/plain"]:
                data["text/plain"] = "<progress bar>"  # its saved text would stay at 0%
    nbformat.write(notebook, path)


if __name__ == "__main__":
    os.environ["PYTHONSTARTUP"] = str(Path(__file__).parent.parent / "tests/nbval_startup.py")
    everything = sorted(Path(__file__).parent.parent.glob("notebooks/*.ipynb"))
    for path in [Path(name) for name in sys.argv[1:]] or everything:
        refresh(path)
        print(path.name)
