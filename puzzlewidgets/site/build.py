"""Build the site in a scratch folder, and move it into place once it has passed its check."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from puzzlewidgets.site import bundles, programs
from puzzlewidgets.site.answers import check_answers
from puzzlewidgets.site.compile_kernels import compile_kernels
from puzzlewidgets.site.front.page import write_front_page
from puzzlewidgets.site.notebooks import write_notebooks
from puzzlewidgets.site.runtime import write_runtime

RECORD = "puzzlewidgets-site.txt"  # lists what is bundled, and marks a folder as one of our sites
PARTS = [RECORD, "index.html", "front", "notebooks", "python"]


def build_site(folder: Path, kernel_modules: tuple[str, ...], *, student: bool) -> None:
    """It replaces the parts of an earlier site in `folder`, and leaves any other file alone."""
    programs.check_installed()
    _check_room(folder)
    with TemporaryDirectory() as name:
        scratch = Path(name)
        site = scratch / "site"

        _say("Downloading Pyodide and its packages")
        archives, wheels = bundles.fetch(scratch / "downloads")
        extensions = [wheels.pop("jupyterlite_pyodide_kernel"), wheels.pop("jupyterlab_widgets")]
        extensions.append(wheels["anywidget"])  # which holds Python too

        _say("Compiling the solvers to WebAssembly")
        compile_kernels(kernel_modules, scratch / "kernels.so")
        write_runtime(site / "python", archives["pyodide"], wheels, scratch / "kernels.so")

        _say("Checking their answers against this machine's")
        check_answers(site / "python", kernel_modules)

        _say("Writing the notebooks and the front page")
        write_notebooks(site / "notebooks", scratch / "jupyterlite", extensions, student)
        write_front_page(site, archives, wheels["anywidget"])
        releases = [*bundles.PINS["npm"], *bundles.PINS["wheels"]]
        record = ["Built by `puzzlewidgets site`, with JupyterLite and:", *releases, ""]
        (site / RECORD).write_text("\n".join(record), encoding="utf-8")
        _move_parts(site, folder)


def _check_room(folder: Path) -> None:
    taken = [part for part in PARTS if (folder / part).exists()]
    if taken and RECORD not in taken:
        raise ValueError(f"the site would overwrite {folder / taken[0]}. Name another folder.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / ".nojekyll").touch()  # or GitHub Pages would leave some files out
    except OSError as error:
        raise OSError(f"cannot write a site in {folder} ({error.strerror}).") from None


def _move_parts(site: Path, folder: Path) -> None:
    for part in PARTS:
        if (folder / part).is_dir():
            shutil.rmtree(folder / part)
        shutil.move(site / part, folder / part)


def _say(step: str) -> None:
    print(f"{step}...", flush=True)
