"""The site's Python: Pyodide, its packages, and the lock file that tells it what each one needs."""

import email
import json
import re
import tarfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from puzzlewidgets.kernels.webassembly import LIBRARY
from puzzlewidgets.site.bundles import Bundles, sha256
from puzzlewidgets.site.programs import run
from puzzlewidgets.web.bundler import PACKAGE

LOCK = "pyodide-lock.json"
INTERPRETER = ["pyodide.asm.wasm", "python_stdlib.zip"]
_SCRIPTS = ["pyodide.mjs", "pyodide.asm.mjs"]
_OUR_NEEDS = ["anywidget", "ipywidgets", "lazy-loader", "numpy", "tqdm"]
_NEVER_IMPORTED = re.compile(r"/tests/|\.data/|/labextension/")  # a third of the download
_COMPLETION = "jedi"  # a notebook loads it by itself, and the front page has no use for it

Files = dict[str, bytes]  # by their paths in an archive
Package = dict[str, Any]  # an entry of the lock file


def write_runtime(folder: Path, pyodide: Path, wheels: Bundles, kernels: Path) -> None:
    unpack(pyodide, [*INTERPRETER, *_SCRIPTS, LOCK], folder)
    names = {name.replace("_", "-") for name in wheels} - {_COMPLETION}
    packages = [_our_package(folder, kernels), _cell_limit(folder)]
    packages += [_wheel(folder, wheel, names) for wheel in wheels.values()]
    lock = json.loads((folder / LOCK).read_bytes())
    lock["packages"] = {package["name"]: package for package in packages}
    (folder / LOCK).write_text(json.dumps(lock), encoding="utf-8")


def files_for(folder: Path, name: str) -> set[str]:
    """The files that Pyodide fetches to load one package."""
    package = json.loads((folder / LOCK).read_bytes())["packages"][name]
    return {package["file_name"]}.union(*(files_for(folder, x) for x in package["depends"]))


def run_python(folder: Path, code: str) -> str:
    """What the code prints when the site's own Python runs it, under Node.js."""
    script = Path(__file__).with_name("run_python.mjs")
    return run("run the site's Python", ["node", script, folder], input=code)


def unpack(archive: Path, names: Iterable[str], folder: Path) -> None:
    """Copy these files of an npm package into `folder`, without the folders that they were in."""
    folder.mkdir(parents=True, exist_ok=True)
    with tarfile.open(archive) as package:
        for name in names:
            file = package.extractfile(f"package/{name}")
            assert file, f"{name} is a folder"
            (folder / Path(name).name).write_bytes(file.read())


def _our_package(folder: Path, kernels: Path) -> Package:
    files = {LIBRARY.relative_to(PACKAGE.parent).as_posix(): kernels.read_bytes()}
    for path in sorted(PACKAGE.rglob("*.*")):
        inside = path.relative_to(PACKAGE.parent)
        if path.is_file() and not {"__pycache__", "bundled"} & set(inside.parts):
            files[inside.as_posix()] = path.read_bytes()
    return _write(folder, "puzzlewidgets", files, _OUR_NEEDS)


def _cell_limit(folder: Path) -> Package:
    """A package of its own, so that a notebook has it before anything is imported."""
    source = Path(__file__).with_name("cell_limit.py").read_bytes()
    start = b'get_ipython().extension_manager.load_extension("cell_limit")\n'
    return _write(folder, "cell-limit", {"cell_limit.py": source, "start_notebook.py": start}, [])


def _wheel(folder: Path, wheel: Path, bundled: set[str]) -> Package:
    with ZipFile(wheel) as archive:
        paths = [path for path in archive.namelist() if not _NEVER_IMPORTED.search(path)]
        files = {path: archive.read(path) for path in paths}
    (path,) = [path for path in files if path.endswith(".dist-info/METADATA")]
    metadata = email.message_from_bytes(files[path])
    required = [line for line in metadata.get_all("Requires-Dist", []) if "extra ==" not in line]
    needs = bundled & set(map(_name_in, required))
    package = _write(folder, _name_in(metadata["Name"]), files, needs)
    return package | {"version": metadata["Version"]}


def _name_in(requirement: str) -> str:
    name = re.split(r"[^\w-]", requirement)[0]
    return name.lower().replace("_", "-")


def _write(folder: Path, name: str, files: Files, needs: Iterable[str]) -> Package:
    """An archive's name changes with its content, so that a browser's cache is never stale."""
    draft = folder / name
    with ZipFile(draft, "w") as archive:
        for path, content in files.items():
            archive.writestr(
                ZipInfo(path), content, ZIP_DEFLATED
            )  # with no date, to repeat exactly
    checksum = sha256(draft)
    final = draft.rename(folder / f"{name}-{checksum[:8]}.zip")
    modules = {path.split("/")[0].removesuffix(".py") for path in files if path.endswith(".py")}
    return {
        "name": name,
        "version": "0",
        "file_name": final.name,
        "sha256": checksum,
        "imports": sorted(modules),
        "depends": sorted(needs),
        "install_dir": "site",
        "package_type": "package",
        "unvendored_tests": False,
    }
