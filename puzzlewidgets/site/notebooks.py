"""The site's JupyterLite, which holds the notebooks that need no full install."""

import json
import sys
from pathlib import Path

from puzzlewidgets.core import project_files
from puzzlewidgets.lesson.handout import student_copy
from puzzlewidgets.site.programs import run

# Each file, with the words of its link on the front page.
NOTEBOOKS = {
    "01_explore.ipynb": "Explore in code",
    "02_how_bfs_works.ipynb": "Lesson 1: How BFS works",
    "09_beyond_bfs.ipynb": "Lesson 2: Beyond BFS",
}
_KERNEL = {
    "pyodideUrl": "./../python/pyodide.mjs",  # JupyterLite resolves only what starts with ./
    "disablePyPIFallback": True,
    "loadPyodideOptions": {
        # All at once is quicker than one by one, as the kernel would ask for them.
        "packages": ["comm", "ipython", "jedi", "micropip", "startup"],
        "env": {"PYTHONSTARTUP": "/lib/python3.14/site-packages/start_notebook.py"},
    },
}
_PAGE = {
    "appName": "puzzlewidgets",
    "exposeAppInBrowser": True,  # for small_screen.js and the tests
    "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": _KERNEL},
}
_SETTINGS = {
    # In seconds. With the usual two minutes, a reload would lose work.
    "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 2},
    "@jupyterlab/apputils-extension:themes": {"adaptive-theme": True},
}


def write_notebooks(folder: Path, scratch: Path, extensions: list[Path], student: bool) -> None:
    """`extensions` are the wheels of JupyterLab extensions. It takes none from this install."""
    (scratch / "files").mkdir(parents=True)
    for name in NOTEBOOKS:
        text = (project_files.ROOT / "notebooks" / name).read_text(encoding="utf-8")
        if student:
            text = student_copy(text)
        (scratch / "files" / name).write_text(text, encoding="utf-8")
    build = {
        "apps": ["lab"],
        "federated_extensions": list(map(str, extensions)),
        "ignore_sys_prefix": True,
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "output_dir": str(folder),
    }
    configuration = {
        "jupyter_lite_config.json": {"LiteBuildConfig": build},
        "jupyter-lite.json": {"jupyter-lite-schema-version": 0, "jupyter-config-data": _PAGE},
        "overrides.json": _SETTINGS,
    }
    for name, content in configuration.items():
        (scratch / name).write_text(json.dumps(content), encoding="utf-8")
    run("build JupyterLite", [sys.executable, "-m", "jupyterlite_core", "build"], cwd=scratch)
    _add_script(folder / "lab/index.html", Path(__file__).with_name("small_screen.js"))


def _add_script(page: Path, script: Path) -> None:
    tag = f'<script type="module">{script.read_text(encoding="utf-8")}</script>'
    html = page.read_text(encoding="utf-8")
    page.write_text(html.replace("</head>", f"{tag}</head>"), encoding="utf-8")
