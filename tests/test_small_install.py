"""A browser's Python lacks the large libraries. The lessons work there, and the rest says so."""

import doctest
import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from puzzlewidgets.core.full_install import LIBRARIES, needs_full_install
from tests.public_calls import PUBLIC
from tests.test_docstrings import sections

ROOT = Path(__file__).parent.parent
# A None in sys.modules makes the import fail. Some may have loaded as the kernel started.
BLOCK = f"""
import sys
for name in [*sys.modules, *{list(LIBRARIES)}]:
    if name.partition(".")[0] in {list(LIBRARIES)}:
        sys.modules[name] = None
"""
CHECK_WIDGETS = (ROOT / "tests/nbval_startup.py").read_text(encoding="utf-8")
# Without numba, their checks take many seconds.
LESSONS = [
    pytest.param(name, marks=pytest.mark.slow) for name in ("02_how_bfs_works", "09_beyond_bfs")
]
MESSAGE = re.compile(
    r"ModuleNotFoundError: [\w.]+ needs [\w-]+, which is missing here\. "
    r"It needs a full install of puzzlewidgets; see the README\."
)


def outputs_of(sources, folder):
    """What each cell shows, in a kernel without the libraries."""
    notebook = new_notebook(cells=[new_code_cell(source) for source in [BLOCK, *sources]])
    NotebookClient(notebook, allow_errors=True, resources={"metadata": {"path": folder}}).execute()
    return [cell.outputs for cell in notebook.cells[1:]]


def errors_in(outputs):
    return ["\n".join(output.traceback) for output in outputs if output.output_type == "error"]


def with_answers(path):
    """A notebook's code. Each exercise runs as it stands, and then again with its answer."""
    sources = []
    for cell in nbformat.read(path, as_version=4).cells:
        if cell.cell_type == "code":
            sources.append(cell.source)
        elif "answer" in cell.metadata.get("tags", []):
            answer = re.search(r"(?s)```python\n(.*?)```", cell.source)[1]
            check = sources[-1].partition("return ...")[2]
            sources.append(answer + check)
    return sources


@pytest.mark.parametrize("name", ["01_explore", "app", *LESSONS])
def test_a_notebook_runs_with_its_answers(name, tmp_path):
    sources = with_answers(ROOT / "notebooks" / f"{name}.ipynb")
    cells = outputs_of([CHECK_WIDGETS, *sources], tmp_path)
    outputs = [output for cell in cells for output in cell]
    assert not errors_in(outputs)
    assert not [output.text for output in outputs if "Error in callback" in output.get("text", "")]
    assert not [output.text for output in outputs if "✗" in output.get("text", "")]
    assert not [output.text for output in outputs if output.get("name") == "stderr"]
    assert name == "app" or any("image/svg+xml" in output.get("data", {}) for output in outputs)


def test_boards_widgets_and_the_contest_show(tmp_path):
    sources = [
        "import puzzlewidgets as pw\nboard = pw.match3.parse('R.R.R')\nboard",
        "pw.lesson.check_neighbors(lambda board: [])",
        "pw.Player(board)",
        "pw.lesson.contest([board], lambda board: 0)",
    ]
    bare, failed, widget, contest = (cell[-1].data for cell in outputs_of(sources, tmp_path))
    assert set(bare) == set(failed) == {"image/svg+xml", "text/plain"}
    assert "you miss this" in failed["image/svg+xml"]
    assert "image/svg+xml" in widget
    assert "<td>&lt;lambda&gt;</td><td>1</td>" in contest["text/html"]


@pytest.mark.slow
def test_every_public_name_works_or_says_in_one_line_what_it_needs(tmp_path):
    examples = {}
    for name, thing in PUBLIC.items():
        steps = doctest.DocTestParser().get_examples(sections(thing)["Examples"])
        examples[name] = "".join(step.source for step in steps if not step.exc_msg)
    examples["lesson.contest"] = examples["lesson.contest"].partition('["rank"]')[0]
    start = "import puzzlewidgets as pw\nboard = pw.match3.parse('R.R.R')\n"
    for code in [
        *(f"pw.{name}" for name in PUBLIC if "." not in name),  # an example may stop before it
        "pw.Player(board).log",
        "pw.SearchView(board).comparison",
        "pw.ChartSlider(None, None, over='blocks')",
        "pw.SetBrowser(None)",
        "import puzzlewidgets.frontend",
    ]:
        examples[code] = start + code
    failing = {}
    for name, outputs in zip(examples, outputs_of(examples.values(), tmp_path), strict=True):
        for error in errors_in(outputs):
            failing[name] = error
    assert {name: error for name, error in failing.items() if not MESSAGE.fullmatch(error)} == {}
    assert "pw.sweep needs" in failing["pw.sweep"]
    assert not {"Explorer", "Stepper", "pw.Player", "pw.SearchView"} & set(failing)
    assert not [name for name in failing if re.match("lesson|match3|kanoodle|blockgrid", name)]


def test_another_missing_module_keeps_its_own_error():
    with pytest.raises(ModuleNotFoundError, match="No module named"), needs_full_install("pw.draw"):
        import not_one_of_ours  # noqa: F401
