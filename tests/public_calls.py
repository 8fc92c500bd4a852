"""Every public function and class, for the tests that hold all of them to one standard."""

import inspect
from importlib import import_module

from tests.release.interface import MODULES, is_ours


def public_things():
    """Each public function and class once, under the shortest name that reaches it."""
    found = {}
    for home, names in MODULES.items():
        module = import_module(home)
        for name in names or module.__all__:
            thing = getattr(module, name)
            is_code = inspect.isclass(thing) or inspect.isfunction(thing)
            if is_code and is_ours(thing) and thing not in found.values():
                found[f"{home}.{name}".removeprefix("puzzlewidgets.")] = thing
    return found


PUBLIC = public_things()
