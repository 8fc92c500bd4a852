"""The `puzzlewidgets` command."""

import argparse
import io
import os
import signal
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from itertools import chain, pairwise, takewhile
from pathlib import Path
from typing import Any

import puzzlewidgets as pw
from puzzlewidgets.core import game_of, project_files
from puzzlewidgets.core.arguments import number
from puzzlewidgets.core.game import known_games
from puzzlewidgets.core.limits import TIME_LIMIT
from puzzlewidgets.core.parameters import rules_in
from puzzlewidgets.core.words import plural
from puzzlewidgets.kernels.runner import runner_for
from puzzlewidgets.lesson.handout import student_copy
from puzzlewidgets.match3.enumeration.census import CENSUS_KERNEL

# Each visit starts a kernel of about 250 MB. Voila refuses a closing page's request to end it, and
# a page that crashes sends none. So a kernel ends once no page has been connected for a while.
VOILA_OPTIONS = (
    "--MappingKernelManager.cull_idle_timeout=30",  # seconds: time enough for a page to load
    "--MappingKernelManager.cull_interval=5",
    "--MappingKernelManager.cull_busy=True",  # a page may be left while its cells still run
)

FIRST_NOTEBOOK = "notebooks/01_explore.ipynb"
APP = "notebooks/app.ipynb"
NOTEBOOKS = "notebooks/*.ipynb"
DATA = "data/*.*"
HOMEWORK = "homework/source/*/*.ipynb"
# Defaults for JupyterLab: no pop-up about news or updates. A user's own settings still win.
JUPYTER_CONFIG = Path(__file__).with_name("jupyter_config")
DEFAULT_DIR = "puzzlewidgets-notebooks"
# What Jupyter, matplotlib and numba would otherwise write in the home folder.
HOME_FOLDERS = [
    "IPYTHONDIR",
    "JUPYTER_DATA_DIR",
    "JUPYTER_RUNTIME_DIR",
    "JUPYTERLAB_SETTINGS_DIR",
    "JUPYTERLAB_WORKSPACES_DIR",
    "MPLCONFIGDIR",
    "NUMBA_CACHE_DIR",
]


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    for stream in sys.stdout, sys.stderr:  # a console may lack some letters of an id or a path
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    command = arguments[0] if arguments else ""
    for_server: list[str] = []
    try:
        if command == "verify":
            _import_games(arguments)  # first, since their rules are flags too
            arguments = _with_switch_values(arguments)
        elif command in ("lab", "app") and not {"-h", "--help"} & set(arguments):
            arguments, for_server = _split_off_server_options(arguments)
        options = _parser().parse_args(arguments)
        if options.command == "verify":
            return _verify(options)
        if options.command == "compile":
            return _compile()
        if options.command == "site":
            return _site(options.dir, options.student)
        if options.command == "app":
            return _app(for_server)
        return _lab(options.dir, options.student, for_server)
    except (OSError, ValueError) as error:
        print(f"puzzlewidgets: {error}", file=sys.stderr)
        return 2


def _split_off_server_options(arguments: list[str]) -> tuple[list[str], list[str]]:
    """Our own arguments, and the rest. DIR comes first, so the 9000 of "--port 9000" is no DIR."""
    student = arguments[0] == "lab" and "--student" in arguments
    if student:
        arguments = [word for word in arguments if word != "--student"]
    ours = list(takewhile(lambda word: not word.startswith("-"), arguments))
    for_server = arguments[len(ours) :]
    if student:
        ours.append("--student")
    return ours, for_server


def _import_option() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="puzzlewidgets verify", add_help=False)
    parser.add_argument(
        "--import",
        action="append",
        default=[],
        dest="modules",
        metavar="MODULE",
        help="a .py file or a module that defines your own game; its code is run",
    )
    return parser


def _import_games(arguments: list[str]) -> None:
    """Import what `--import` names, as Python would from that file's folder or the current one."""
    options, _ = _import_option().parse_known_args(arguments)
    for given in options.modules:
        folder, name = Path(), given
        if given.endswith(".py"):
            file = Path(given).expanduser()
            if not file.is_file():
                raise ValueError(f"cannot import {given}: there is no such file.")
            folder, name = file.parent, file.stem
        sys.path.insert(0, str(folder.resolve()))
        try:
            import_module(name)
        except Exception as error:  # it is the user's code, so any error may come
            raise ValueError(f"cannot import {given}: {type(error).__name__}: {error}") from None


def _with_switch_values(arguments: list[str]) -> list[str]:
    """A switch may take true or false, so argparse would give it the FILE in "--vertical FILE"."""
    rules = [rule for game in known_games() for rule in game.parameters.rules.values()]
    switches = [f"--{rule.name}" for rule in rules if rule.default is False]
    spelled = []
    for word, following in pairwise([*arguments, ""]):
        # argparse also takes the start of a flag, such as --vert, but -- alone is no flag.
        is_switch = len(word) > 2 and any(switch.startswith(word) for switch in switches)
        spelled.append(f"{word}=true" if is_switch and Path(following).suffix else word)
    return spelled


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="puzzlewidgets", description="Puzzles proved solvable.")
    parser.add_argument("--version", action="version", version=pw.__version__)
    commands = parser.add_subparsers(dest="command", required=True)
    lab = commands.add_parser(
        "lab",
        help="open the notebooks in JupyterLab",
        usage="puzzlewidgets lab [DIR] [--student] [JupyterLab options]",
    )
    lab.add_argument("--student", action="store_true", help="leave out the answers and homework")
    lab.add_argument(
        "dir",
        nargs="?",
        type=Path,
        metavar="DIR",
        help="where to keep your copy of the notebooks and data; files already there are kept "
        f"(default: the checkout, or else ./{DEFAULT_DIR})",
    )
    commands.add_parser(
        "app",
        help="serve the games as one page without code, on this machine only",
        usage="puzzlewidgets app [Voila options]",
    )
    site = commands.add_parser(
        "site", help="build a static site with the games and the lessons, for any file host"
    )
    site.add_argument(
        "dir", type=Path, metavar="DIR", help="where to write it; an earlier site is replaced"
    )
    site.add_argument("--student", action="store_true", help="leave out the answers")
    commands.add_parser(
        "compile", help="compile the solvers now, for everyone who uses this install"
    )
    verify = commands.add_parser(
        "verify",
        help="solve a file's puzzles again and list mismatches",
        parents=[_import_option()],
    )
    verify.add_argument("file", type=Path, metavar="FILE", help="a .csv, .xlsx or .json table")
    verify.add_argument("--game", help="the game, if the file has no game column")
    verify.add_argument(
        "--size", type=int, nargs=2, metavar=("ROWS", "COLUMNS"), help="for a puzzlegen file"
    )
    verify.add_argument(
        "--time-limit", type=float, default=TIME_LIMIT, metavar="SECONDS", help="for each puzzle"
    )
    verify.add_argument("--encoding", help="of a text file, such as cp1251")
    rules = verify.add_argument_group("rules", "Give any, to see what they would change.")
    switch: dict[str, Any] = {"nargs": "?", "const": "true"}
    for game in known_games():
        for name, rule in game.parameters.rules.items():
            with suppress(argparse.ArgumentError):  # two games may share a rule's name
                rules.add_argument(
                    f"--{name}",
                    action="append",
                    dest="rules",
                    type=f"{name}={{}}".format,  # as a puzzle's text has it
                    metavar="VALUE",
                    help=f"for {game.name}, where the standard is {str(rule.default).lower()}",
                    **(switch if rule.default is False else {}),
                )
    return parser


def _verify(options: argparse.Namespace) -> int:
    from puzzlewidgets.table.reader import read_rows

    warnings.showwarning = lambda message, *_, **__: print(message, file=sys.stderr)
    table = pw.load(options.file, game=options.game, size=options.size, encoding=options.encoding)
    seconds = number("--time-limit", options.time_limit)
    if options.rules:
        from puzzlewidgets.studies.retest import summary

        try:
            changes = pw.retest(table, time_limit=seconds, **rules_in(" ".join(options.rules)))
        except TypeError as error:  # a rule of another game
            raise ValueError(error) from None
        print(summary(changes))
        if len(changes) < len(table):  # interrupted, so the rest may have changed
            return 128 + signal.SIGINT
        return 0 if (changes["change"] == "same").all() else 1
    faults = pw.verify(table, time_limit=seconds)
    unknown = sum(row.status == "unknown" for row in read_rows(table))
    unclaimed = f" ({unknown:,} stored as unknown, with no answer to check)" if unknown else ""
    for fault in faults:
        print(fault)
    print(f"{plural(len(table), 'puzzle')}{unclaimed}, mismatches: {len(faults)}")
    return 1 if faults else 0


def _lab(folder: Path | None, student: bool, extra: list[str]) -> int:
    default = project_files.ROOT if project_files.IN_CHECKOUT and not student else Path(DEFAULT_DIR)
    folder = (folder or default).resolve()
    try:
        copied = _copy_missing(folder, student)
    except OSError as error:
        raise OSError(
            f"cannot copy the notebooks to {folder} ({error.strerror}). "
            "Name a folder that you can write to: puzzlewidgets lab DIR"
        ) from None
    if copied:
        print(f"Copied {copied} files to {folder}", flush=True)
    root = f"--ServerApp.root_dir={folder}"
    first = f"--LabApp.default_url=/lab/tree/{FIRST_NOTEBOOK}"
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in extra:
        print("You are root, so the notebooks' code runs as root too.", flush=True)
        extra = ["--allow-root", *extra]
    config_folders = filter(None, [os.environ.get("JUPYTER_CONFIG_PATH"), str(JUPYTER_CONFIG)])
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(config_folders)
    return _become("jupyterlab", root, first, *extra)


def _app(extra: list[str]) -> int:
    if not find_spec("voila"):
        raise ValueError("the app needs Voila. Install it with: pip install voila")
    return _become("voila", str(project_files.ROOT / APP), *VOILA_OPTIONS, *extra)


def _site(folder: Path, student: bool) -> int:
    from puzzlewidgets.site.build import build_site

    try:
        build_site(folder.expanduser().resolve(), _kernel_modules(), student=student)
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    print(f"The site is in {folder}. To try it, open the link that this command prints:")
    print(f'  python -m http.server --bind 127.0.0.1 --directory "{folder}"')
    return 0


def _compile() -> int:
    from puzzlewidgets.kernels.numba_internals import PORTABLE

    package = Path(pw.__file__).parent
    if not os.access(package, os.W_OK):
        raise OSError(f"cannot write to {package}. Run this as the user who installed it.")
    # numba reads its settings as it loads, so the compiling takes a process of its own.
    env = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
    print("Compiling the solvers. This takes up to a minute.", flush=True)
    code = f"from {__spec__.name} import _compile_every_kernel; _compile_every_kernel()"
    return subprocess.call([sys.executable, "-P", "-c", code], env=env | PORTABLE)


def _compile_every_kernel() -> None:
    for module in _kernel_modules():
        runner_for(module).load()


def _kernel_modules() -> tuple[str, ...]:
    games = map(game_of, pw._GAME_NAMES)
    return CENSUS_KERNEL, *(module for game in games for module in game.kernels)


def _copy_missing(folder: Path, student: bool) -> int:
    patterns = [NOTEBOOKS, DATA]
    if not student:
        patterns.append(HOMEWORK)
    elif answers := next(_with_answers(folder), None):
        raise ValueError(f"{answers} holds answers. Name a new folder for the students' copy.")
    copied = 0
    for source in chain.from_iterable(map(project_files.ROOT.glob, patterns)):
        target = folder / source.relative_to(project_files.ROOT)
        if not os.path.lexists(target):
            target.parent.mkdir(parents=True, exist_ok=True)
            content = source.read_bytes()  # without its mode: the install may be read-only
            if student and source.suffix == ".ipynb":
                content = student_copy(content.decode()).encode()
            target.write_bytes(content)
            copied += 1
    return copied


def _with_answers(folder: Path) -> Iterator[Path]:
    yield from folder.glob(HOMEWORK)
    for path in folder.glob(NOTEBOOKS):
        with suppress(ValueError, LookupError):  # a student's own damaged notebook
            text = path.read_text(encoding="utf-8")
            if student_copy(text) != text:
                yield path


def _become(module: str, *arguments: str) -> int:
    """Hand the process over to a server, so that Ctrl+C and other signals reach it directly."""
    if not os.access(Path.home(), os.W_OK):
        scratch = tempfile.mkdtemp(prefix="puzzlewidgets-")
        for name in HOME_FOLDERS:
            os.environ.setdefault(name, str(Path(scratch, name.lower())))
    command = [sys.executable, "-m", module, *arguments]
    if os.name == "posix":
        os.execv(sys.executable, command)
    # Windows cannot hand over. Its console sends Ctrl+C to the server too, so wait for that to
    # shut down. The handler does nothing, because the server would inherit SIG_IGN.
    usual = signal.signal(signal.SIGINT, lambda *_: None)
    try:
        return subprocess.call(command)
    finally:
        signal.signal(signal.SIGINT, usual)
