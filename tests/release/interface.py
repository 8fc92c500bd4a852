"""What a program can call: the public names with their arguments, and the command's flags."""

import inspect
import io
import re
from contextlib import redirect_stderr, redirect_stdout
from importlib import import_module

from puzzlewidgets.cli import main

# The names in each module that a program may import. None stands for its `__all__`.
MODULES = {
    "puzzlewidgets": None,
    "puzzlewidgets.core": None,
    "puzzlewidgets.match3": None,
    "puzzlewidgets.kanoodle": None,
    "puzzlewidgets.blockgrid": None,
    "puzzlewidgets.lesson": None,
    "puzzlewidgets.frontend": None,
    "puzzlewidgets.play.simulate": ["simulate"],
    "puzzlewidgets.widgets.app": ["App"],
}
COMMANDS = ["", "lab", "app", "compile", "verify"]


def arguments(function):
    try:
        found = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return None
    return [[p.name, p.kind.name, None if p.default is p.empty else repr(p.default)] for p in found]


def is_ours(thing):
    return getattr(thing, "__module__", "").startswith("puzzlewidgets")


def members(cls):
    """The public members that our own classes define, with the arguments of methods."""
    found = {}
    for ancestor in filter(is_ours, reversed(cls.__mro__)):
        for name, value in vars(ancestor).items():
            if not name.startswith("_"):
                found[name] = arguments(value) if inspect.isfunction(value) else None
    return found


def names():
    """Each public name and member, with its arguments if it can be called."""
    found = {}
    for home, public in MODULES.items():
        module = import_module(home)
        for name in public or module.__all__:
            thing, path = getattr(module, name), f"{home}.{name}"
            found[path] = arguments(thing) if is_ours(thing) else None
            if inspect.isclass(thing):
                found |= {f"{path}.{member}": taken for member, taken in members(thing).items()}
    return found


def imported(path):
    """What a path from `names` stands for, reached by an import as a program would reach it."""
    home = max((home for home in MODULES if path.startswith(f"{home}.")), key=len)
    thing = import_module(home)
    for name in path.removeprefix(f"{home}.").split("."):
        thing = getattr(thing, name)
    return thing


def run_command(*words):
    """The command's exit code and what it printed."""
    printed = io.StringIO()
    with redirect_stdout(printed), redirect_stderr(printed):
        try:
            code = main(list(map(str, words)))
        except SystemExit as stop:
            code = stop.code
    return code, printed.getvalue()


def flags(command):
    code, text = run_command(*command.split(), "--help")
    assert code == 0, text
    return sorted(set(re.findall(r"--[a-z-]+", text)))
