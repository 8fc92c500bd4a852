import pytest

from puzzlewidgets.lesson import marking


@pytest.fixture
def unhurried(monkeypatch):
    """No verdict may depend on how busy the machine is."""
    monkeypatch.setattr(marking, "TIME_LIMIT", None)
