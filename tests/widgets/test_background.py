"""Colab runs a widget's jobs as a browser does: in turns on the event loop, with no thread."""

import asyncio
import sys
import threading
from types import SimpleNamespace

import pytest

import puzzlewidgets as pw
from puzzlewidgets import match3
from puzzlewidgets.widgets.background import BREAK
from puzzlewidgets.widgets.panel import Panel


@pytest.fixture(autouse=True)
def colab(monkeypatch):
    monkeypatch.setitem(sys.modules, "google.colab", SimpleNamespace())


def counting(name, screen):
    def job(_limits):
        for number in range(3):
            yield lambda number=number: screen.append(f"{name} {number}")

    return job


def test_a_message_gets_in_between_a_jobs_steps_and_replaces_it():
    panel, screen = Panel(None, 20), []

    async def kernel():
        panel._submit(counting("old", screen))
        assert screen == []
        await asyncio.sleep(0)
        panel._submit(counting("never started", screen))
        panel._submit(counting("new", screen))
        for _ in range(10):
            await asyncio.sleep(BREAK)

    asyncio.run(kernel())
    panel.close()
    assert screen == ["old 0", "new 0", "new 1", "new 2"]


def test_an_explorer_updates_from_the_kernels_own_thread_and_a_cell_can_wait_for_it():
    threads = set()

    async def kernel():
        explorer = pw.Explorer(match3, seed=3)
        explorer.status.observe(lambda _: threads.add(threading.current_thread()), "text")
        explorer.controls.inputs["max_moves"].value = 2
        result = explorer.result
        explorer.close()
        return result

    result = asyncio.run(kernel())
    assert result.start == match3.generate(seed=3, min_moves=2, max_moves=2)
    assert threads == {threading.current_thread()}


def test_with_no_event_loop_a_job_gets_a_thread():
    explorer = pw.Explorer(match3, max_moves=2)
    assert explorer.result.fewest == 2
    explorer.close()
