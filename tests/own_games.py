"""The games that docs/adding-a-game.md builds, for tests of what any game gets."""

from types import SimpleNamespace

import pytest

import puzzlewidgets as pw
from tests.test_docs import ROOT, examples


@pytest.fixture
def own(monkeypatch):
    """Its classes by name. They are forgotten after the test."""
    monkeypatch.setattr("puzzlewidgets.core.game._GAMES", dict(pw.core.game._GAMES))
    names = {"__name__": "__main__"}
    for code in examples(ROOT / "docs/adding-a-game.md"):
        if "class Lights" in code or "class RingLights" in code:
            exec(code, names)
    return SimpleNamespace(**names)
