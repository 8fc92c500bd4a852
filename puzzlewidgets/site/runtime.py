"""The site's Python: Pyodide, its packages, and the lock file that tells it what each one needs."""

import email
import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from puzzlewidgets.blockgrid import campaign
from puzzlewidgets.kernels.webassembly import LIBRARY
from puzzlewidgets.site.bundles import Bundles, sha256, unpack
from puzzlewidgets.site.bytecode import Files, compile_imports, with_bytecode
from puzzlewidgets.web.bundler import PACKAGE

_LOCK = "pyodide-lock.json"
_STANDARD_LIBRARY = "python_stdlib.zip"
_FETCHED = [_LOCK, _STANDARD_LIBRARY, "pyodide.asm.wasm"]
_IMPORTED = ["pyodide.mjs", "pyodide.asm.mjs"]
_OUR_NEEDS = {"anywidget", "ipywidgets", "lazy-loader", "numpy", "tqdm"}
_UNUSED = re.compile(r"/tests/|\.data/|/labextension/")  # a third of numpy, for one
_COMPLETION = "jedi"  # a notebook loads it by itself, and the front page has no use for it


@dataclass
class Package:
    name: str
    files: Files
    needs: set[str] = field(default_factory=set)
    version: str = "0"


def write_runtime(folder: Path, pyodide: Path, wheels: Bundles, kernels: Path) -> None:
    unpack(pyodide, [*_FETCHED, *_IMPORTED], folder)
    packages = [_our_package(kernels), _startup(), *map(_from_wheel, wheels.values())]
    bundled = {package.name for package in packages}
    for package in packages:
        package.needs &= bundled - {_COMPLETION}
    drafts = _write_packages(folder, packages)

    compiled = compile_imports(folder)
    for draft in drafts:
        draft.unlink()
    for package in packages:
        package.files = with_bytecode(package.files, compiled)
    _write_packages(folder, packages)
    library = folder / _STANDARD_LIBRARY
    _write_zip(library, with_bytecode(_read_zip(library), compiled))


def downloads(folder: Path) -> dict[str, int]:
    """The size of each file that Pyodide fetches to start and to load our package."""
    packages = json.loads((folder / _LOCK).read_bytes())["packages"]

    def files_for(name: str) -> set[str]:
        return {packages[name]["file_name"]}.union(*map(files_for, packages[name]["depends"]))

    names = [*_FETCHED, *sorted(files_for("puzzlewidgets"))]
    return {name: (folder / name).stat().st_size for name in names}


def _our_package(kernels: Path) -> Package:
    """As a wheel has it, with the kernels added, and with no data but the campaign."""
    files = {
        f"puzzlewidgets/kernels/{LIBRARY.name}": kernels.read_bytes(),
        f"puzzlewidgets/bundled/data/{campaign.FILE.name}": campaign.FILE.read_bytes(),
    }
    for path in sorted(PACKAGE.rglob("*")):
        inside = path.relative_to(PACKAGE.parent)
        if path.is_file() and not {"__pycache__", "bundled"} & set(inside.parts):
            files[inside.as_posix()] = path.read_bytes()
    return Package("puzzlewidgets", files, set(_OUR_NEEDS))


def _startup() -> Package:
    """The extensions in startup/, and the script that loads them as a notebook starts.

    They are packed apart from puzzlewidgets, which a notebook gets only when a cell imports it.
    """
    files = {}
    lines = []
    for path in sorted(Path(__file__).with_name("startup").glob("*.py")):
        if path.name != "__init__.py":
            files[path.name] = path.read_bytes()
            lines.append(f"get_ipython().extension_manager.load_extension({path.stem!r})")
    files["start_notebook.py"] = "\n".join(lines).encode()
    return Package("startup", files)


def _from_wheel(wheel: Path) -> Package:
    files = {path: data for path, data in _read_zip(wheel).items() if not _UNUSED.search(path)}
    (path,) = [path for path in files if path.endswith(".dist-info/METADATA")]
    metadata = email.message_from_bytes(files[path])
    required = [line for line in metadata.get_all("Requires-Dist", []) if "extra ==" not in line]
    needs = set(map(_name_in, required))
    return Package(_name_in(metadata["Name"]), files, needs, metadata["Version"])


def _name_in(requirement: str) -> str:
    name = re.split(r"[^\w-]", requirement)[0]
    return name.lower().replace("_", "-")


def _write_packages(folder: Path, packages: list[Package]) -> list[Path]:
    """Write their archives and the lock file. Returns the archives."""
    lock = json.loads((folder / _LOCK).read_bytes())
    lock["packages"] = {package.name: _write_package(folder, package) for package in packages}
    (folder / _LOCK).write_text(json.dumps(lock), encoding="utf-8")
    return [folder / entry["file_name"] for entry in lock["packages"].values()]


def _write_package(folder: Path, package: Package) -> dict[str, Any]:
    """Returns its entry for the lock file."""
    archive = folder / package.name
    _write_zip(archive, package.files)
    checksum = sha256(archive)
    # The name changes with the content, so that a browser's cache is never stale.
    archive = archive.rename(folder / f"{package.name}-{checksum[:8]}.zip")
    code = [path for path in package.files if path.endswith((".py", ".pyc"))]
    return {
        "name": package.name,
        "version": package.version,
        "file_name": archive.name,
        "sha256": checksum,
        "imports": sorted({re.split(r"[/.]", path)[0] for path in code}),
        "depends": sorted(package.needs),
        "install_dir": "site",
        "package_type": "package",
        "unvendored_tests": False,
    }


def _read_zip(path: Path) -> Files:
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _write_zip(path: Path, files: Files) -> None:
    with ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)  # no date, so builds repeat
