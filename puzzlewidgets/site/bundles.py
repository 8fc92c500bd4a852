"""Fetch the packages in `bundles.toml`, from wherever this machine's npm and pip get theirs."""

import hashlib
import sys
import tarfile
import tomllib
from collections.abc import Iterable
from pathlib import Path

from puzzlewidgets.site.programs import run

PINS = tomllib.loads(Path(__file__).with_name("bundles.toml").read_text(encoding="utf-8"))
_FOR_PYODIDE = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"]

Bundles = dict[str, Path]  # each package's file, by the package's name


def fetch(folder: Path) -> tuple[Bundles, Bundles]:
    """Download them all into `folder`. Returns the npm archives, and the wheels."""
    folder.mkdir()
    run("download Pyodide", ["npm", "pack", "--ignore-scripts", *PINS["npm"]], cwd=folder)
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
    run("download the wheels", [*pip, *_FOR_PYODIDE, *PINS["wheels"]], cwd=folder)
    files = {sha256(file): file for file in folder.iterdir()}
    return _pinned(PINS["npm"], files, "@"), _pinned(PINS["wheels"], files, "==")


def unpack(archive: Path, names: Iterable[str], folder: Path) -> None:
    """Copy these files of an npm package into `folder`, without the folders that they were in."""
    folder.mkdir(parents=True, exist_ok=True)
    with tarfile.open(archive) as package:
        for name in names:
            file = package.extractfile(f"package/{name}")
            assert file, f"{name} is a folder"
            (folder / Path(name).name).write_bytes(file.read())


def sha256(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


def _pinned(pins: dict[str, str], files: dict[str, Path], before_version: str) -> Bundles:
    bundles = {}
    for release, checksum in pins.items():
        if checksum not in files:
            raise ValueError(f"the download of {release} is not the file that bundles.toml pins.")
        name, _ = release.rsplit(before_version, 1)
        bundles[name] = files[checksum]
    return bundles
