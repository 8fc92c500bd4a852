"""The code of the lessons' notebooks."""

import json
import re
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parent.parent.parent
FIRST, SECOND = ROOT / "notebooks/02_how_bfs_works.ipynb", ROOT / "notebooks/09_beyond_bfs.ipynb"
HOMEWORK = ROOT / "homework/source/search/search.ipynb"
# What a notebook names as its kernel once a site has saved it.
SITES_KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}


def sources(path, kind):
    """A notebook's cells of one kind. It needs no nbformat, so a site's Python can run it."""
    cells = json.loads(path.read_bytes())["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == kind]


def folded(path):
    """The answers under a notebook's folds, by the name of their function."""
    text = "\n".join(sources(path, "markdown"))
    return {
        re.search(r"def (\w+)", code)[1]: code
        for code in re.findall(r"(?s)```python\n(.*?)```", text)
    }


def definitions():
    """The second lesson's puzzles and heuristics, without its widgets and exercises."""
    cells = sources(SECOND, "code")
    kept = "\n".join(code for code in cells if "lesson.c" not in code and "print(" not in code)
    return re.sub(r"(?m)^pw\..*", "", kept)


ANSWERS = folded(FIRST) | folded(SECOND)


@cache
def _names():
    exec("\n".join([definitions(), *ANSWERS.values()]), names := {"__name__": "__main__"})
    return names


def named(name):
    return _names()[name]


def edited(name, *changes):
    """The folded answer's source, with each old text replaced by the new one after it."""
    code = ANSWERS[name]
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in code
        code = code.replace(old, new)
    return code


def function(name, code):
    """What `code` defines, or is as a lambda, among the lessons' names."""
    exec(f"{name} = {code}" if code.startswith("lambda") else code, names := dict(_names()))
    return names[name]
