"""Slips in the game that docs/adding-a-game.md builds. Each must name its cause."""

import pytest

import puzzlewidgets as pw
from tests.test_docs import ROOT, examples

LIGHTS = examples(ROOT / "docs/adding-a-game.md")[0]


@pytest.fixture(autouse=True)
def forgetting_the_game(monkeypatch):
    monkeypatch.setattr("puzzlewidgets.core.game._GAMES", dict(pw.core.game._GAMES))


def sweep_with(right, wrong):
    assert right in LIGHTS
    names = {"__name__": "__main__"}
    exec(LIGHTS.replace(right, wrong), names)
    return pw.sweep(names["Lights"], samples=2, workers=1, progress=False)


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("@property", "", "Lamps.solved must be a property"),
        ("frozen=True, ", "", "Lamps must be hashable"),
        ('game = "lights"', "", "Lamps needs game = "),
    ],
)
def test_a_slip_in_the_position_is_refused(right, wrong, cause):
    with pytest.raises((TypeError, AttributeError), match=cause):
        sweep_with(right, wrong)


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ('role="limit"', 'role="limits"', 'role must be "board", "rule"'),
        ('"max_moves"', '"moves"', 'name it "max_moves"'),
    ],
)
def test_a_parameter_that_would_do_nothing_gets_a_warning(right, wrong, cause):
    with pytest.warns(UserWarning, match=cause):
        sweep_with(right, wrong)
