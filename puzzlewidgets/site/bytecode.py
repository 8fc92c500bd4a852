"""Compile ahead the modules that every visit imports. Compiling them is most of Python's start."""

import json
from base64 import b64decode
from pathlib import Path

from puzzlewidgets.site.programs import run_python

Files = dict[str, bytes]  # by their paths in an archive

# Bytecode differs between versions of Python, so the site's own Python makes it.
_IN_PYODIDE = """
import base64, importlib.util, json, marshal, re, sys
import pyodide_js

await pyodide_js.loadPackage(["jedi", "micropip"], messageCallback=lambda _: None)
import jedi, micropip, IPython.core.shellapp, IPython.core.completer, IPython.core.magics
import puzzlewidgets.lesson.search_view.view, puzzlewidgets.site.front.app_host, numpy

NEVER_CHECK_THE_SOURCE = (1).to_bytes(4, "little") + bytes(8)
compiled = {}
for module in list(sys.modules.values()):
    spec = getattr(module, "__spec__", None)
    if spec and str(spec.origin).endswith(".py"):
        code = marshal.dumps(spec.loader.get_code(spec.name))
        content = importlib.util.MAGIC_NUMBER + NEVER_CHECK_THE_SOURCE + code
        path = re.sub(r".*(site-packages|zip)/", "", spec.origin)
        compiled[path] = base64.b64encode(content).decode()
print(json.dumps(compiled))
"""


def compile_imports(runtime: Path) -> Files:
    """The bytecode of each such module, by the path of its source."""
    compiled = json.loads(run_python(runtime, _IN_PYODIDE))
    return {path: b64decode(content) for path, content in compiled.items()}


def with_bytecode(files: Files, compiled: Files) -> Files:
    """Bytecode replaces the source, to keep the download small. Ours stays, to be read."""
    changed = {}
    for path, content in files.items():
        if path not in compiled:
            changed[path] = content
        elif path.startswith("puzzlewidgets/"):
            folder, name = path.removesuffix(".py").rsplit("/", 1)
            changed[path] = content
            changed[f"{folder}/__pycache__/{name}.cpython-314.pyc"] = compiled[path]
        else:
            changed[f"{path}c"] = compiled[path]
    return changed
