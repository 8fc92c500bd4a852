"""Install the package outside the checkout, and use it as a class would, on a mean machine.

    uv run --group dev python -m scripts.check_install [--git]

First it runs the README's command as written, in a copy of the checkout, through to a solved
explorer in the browser. Then it installs the wheel, or with --git the last commit by its URL, in a
path with spaces and accents. With the install and the home folder read-only and on one core, it
compiles in two processes at once and opens `puzzlewidgets lab`. After `puzzlewidgets compile`, it
runs every notebook and the hardest slider settings, which must compile nothing. Linux only.
"""

import json
import os
import resource
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

from scripts.check_readme import check_readme

ROOT = Path(__file__).resolve().parent.parent
MEMORY_CAP = 2_000_000_000  # of address space, which is stricter than Binder's cap on pages in use
# Root ignores file modes unless it gives that power up.
MORTAL = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []

SOLVE = """
from puzzlewidgets import blockgrid, kanoodle, match3
from puzzlewidgets.kernels.runner import all_compiled
def solve():
    assert match3.solve(match3.parse("RR.R")).fewest == 1
    assert kanoodle.count(kanoodle.generate(seed=0)) == 1
    assert blockgrid.solve(blockgrid.chapters()[5][19]).status == "solved"
solve()
for game in match3.GAME, kanoodle.GAME, blockgrid.GAME:
    game.warm_up()
    assert all_compiled(game.kernels)
solve()
"""
READY = """
from puzzlewidgets.cli import _kernel_modules
from puzzlewidgets.kernels.runner import all_compiled
assert all_compiled(_kernel_modules())
"""
RUN_NOTEBOOK = """
import sys, nbclient, nbformat
nbclient.execute(nbformat.read(sys.argv[1], 4))
"""
HARDEST = """
import puzzlewidgets as pw
for game, settings in [
    (pw.match3, dict(size=(20, 20), blocks=60, colors=12, max_moves=10)),
    (pw.match3, dict(size=(8, 8), blocks=60, colors=3, max_moves=10, mode="any")),
    (pw.match3, dict(size=(10, 10), blocks=60, colors=4, max_moves=10, mode="any")),
    (pw.blockgrid, dict(mode="generated", pieces=9, board="big")),
]:
    explorer = pw.Explorer(game, **settings)
    explorer.result
    print(" ", explorer.status.text)
    assert explorer.status.kind in ("solved", "impossible", "unknown")
"""


def install(folder, from_git):
    if from_git:
        source = f"git+{ROOT.as_uri()}"
    else:
        subprocess.run(["uv", "build", "-q", "--wheel", "-o", folder, ROOT], check=True)
        source = next(folder.glob("*.whl")).as_uri()
    venv = folder / "venv"
    subprocess.run(["uv", "venv", "-q", "--python", sys.executable, venv], check=True, cwd=folder)
    options = ["-q", "--compile-bytecode", "--link-mode=copy", "--python", venv]
    subprocess.run(
        ["uv", "pip", "install", *options, f"puzzlewidgets @ {source}"], check=True, cwd=folder
    )
    return venv / "bin"


def one_core_and_capped():
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))


def start(*command, cwd, env, log=None):
    return subprocess.Popen(
        [*MORTAL, *command], cwd=cwd, env=env, stderr=log, preexec_fn=one_core_and_capped
    )


def finish(what, *processes):
    if any([process.wait(600) for process in processes]):  # noqa: C419  (waits for all of them)
        sys.exit(f"FAILED: {what}")
    print(f"ok: {what}", flush=True)


def check_lab(programs, work, env):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    token, log = secrets.token_hex(16), work.parent / "lab.log"
    options = ["--no-browser", f"--port={port}"]
    with log.open("w") as file:
        server = start(
            programs / "puzzlewidgets", "lab", work, *options,
            cwd=work.parent, env=env | {"JUPYTER_TOKEN": token}, log=file,
        )  # fmt: skip

    def ask(path, data=None):
        url = f"http://127.0.0.1:{port}/api/{path}?token={token}"
        with urllib.request.urlopen(url, data) as response:
            return json.load(response)

    try:
        for _ in range(120):
            time.sleep(0.5)
            with socket.socket() as probe:
                if server.poll() is not None or probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
        assert server.poll() is None, log.read_text()
        served = {entry["name"] for entry in ask("contents/notebooks")["content"]}
        assert served == {path.name for path in ROOT.glob("notebooks/*.ipynb")}, served
        assert ask("contents/notebooks/01_explore.ipynb")["content"]["cells"]
        assert ask("kernels", b"{}")["id"]
    finally:
        server.terminate()
        server.wait(60)
    print("ok: puzzlewidgets lab", flush=True)


def main(folder):
    programs, home, work = (
        install(folder, "--git" in sys.argv),
        folder / "home",
        folder / "mes jeux",
    )
    home.mkdir()
    subprocess.run(["chmod", "-R", "a-w", programs.parent, home], check=True)
    env = {"HOME": str(home), "PATH": f"{programs}:{os.environ['PATH']}", "LANG": "C.UTF-8"}
    cached = env | {
        name: str(folder / name) for name in ("NUMBA_CACHE_DIR", "IPYTHONDIR", "MPLCONFIGDIR")
    }

    def python(code, *arguments, env=cached, cwd=folder):
        return start(programs / "python", "-c", code, *arguments, cwd=cwd, env=env)

    finish("solving with nowhere to cache", python(SOLVE, env=env))
    assert not [*home.iterdir(), *programs.parent.rglob("*.nbi")], "they were not read-only"
    finish("two processes compiling at once", python(SOLVE), python(SOLVE))
    check_lab(programs, work, env)
    subprocess.run(["chmod", "-R", "u+w", programs.parent], check=True)
    finish("puzzlewidgets compile", start(programs / "puzzlewidgets", "compile", cwd=home, env=env))
    subprocess.run(["chmod", "-R", "a-w", programs.parent], check=True)
    shutil.rmtree(cached["NUMBA_CACHE_DIR"])
    finish("every kernel starts as machine code", python(READY))
    for path in sorted(work.glob("notebooks/*.ipynb")):
        finish(path.name, python(RUN_NOTEBOOK, path, cwd=path.parent))
    finish("the hardest slider settings", python(HARDEST))
    again = sorted(path.name for path in Path(cached["NUMBA_CACHE_DIR"]).rglob("*.nbi"))
    assert not again, f"`puzzlewidgets compile` left these to compile: {again}"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="salle d'études ") as name:
        check_readme(ROOT, Path(name, "readme"))
        main(Path(name))
