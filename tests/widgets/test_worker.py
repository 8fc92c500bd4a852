from itertools import count, permutations
from threading import Event

import ipywidgets
import pytest

from puzzlewidgets import match3
from puzzlewidgets.core import Budget
from puzzlewidgets.widgets.panel import Panel
from puzzlewidgets.widgets.worker import Meter
from tests.widgets.hands import accept


class Held:
    """A job that ignores a cancel, and answers only when it is released."""

    def __init__(self, panel, name, screen, error=None, **options):
        self.go, self.over = Event(), Event()

        def job(limits):
            try:
                assert self.go.wait(30)
                self.cancelled = limits["cancel"].is_set()
                if error:
                    raise error
                yield lambda: screen.append(name)
            finally:
                self.over.set()

        panel._submit(job, lambda: screen.append(f"{name} failed"), **options)

    def release(self):
        self.go.set()
        assert self.over.wait(30)


@pytest.fixture
def panel():
    made = Panel(None, 20)  # with no game, it compiles nothing
    yield made
    made.close()


@pytest.mark.parametrize("order", [*permutations(range(3))])
def test_only_the_newest_answer_shows_in_whatever_order_they_come(panel, order):
    screen = []
    jobs = [Held(panel, n, screen, error) for n, error in enumerate([None, OSError(), None])]
    for number in order:
        jobs[number].release()
    panel.worker.close()
    assert (screen, panel.status.text) == ([2], "")
    assert [job.cancelled for job in jobs] == [True, True, False]


def test_a_part_shares_the_worker_but_cancels_only_its_own_jobs(panel):
    part, screen = Panel(match3.GAME, 20, host=panel), []
    assert (part.worker, part.coach) == (panel.worker, panel.coach)
    jobs = [Held(panel, "deal", screen), Held(part, "old", screen), Held(part, "new", screen)]
    for job in jobs[:0:-1]:
        job.release()
    part.close()
    jobs[0].release()
    assert screen == ["new", "deal"]


def test_a_stale_widget_is_dim_until_its_answer_comes_or_is_dropped(panel):
    board = ipywidgets.Box()
    for end in Held.release, lambda _: panel._drop():
        job = Held(panel, "", [], stale=board)
        assert "pw-stale" in board._dom_classes
        end(job)
        assert "pw-stale" not in board._dom_classes
        job.release()


def test_cancel_ends_as_unknown_and_progress_counts_boards(panel):
    seen, meter = Event(), Meter()

    def job(limits):
        budget = Budget(**limits)
        boards = count(1)
        while not seen.wait(0.02) or not limits["cancel"].is_set():
            meter.count_boards(next(boards))
        yield budget.spend()

    panel.status.observe(lambda change: "boards tried" in change.new and seen.set(), "text")
    panel._submit(job, meter=meter)
    assert seen.wait(30)
    panel.status._handle_custom_msg({"action": "cancel"}, [])
    panel.worker.wait()
    assert (panel.status.kind, panel.status.text) == ("unknown", "The search was cancelled.")


def test_errors_of_jobs_and_offers_reach_the_status_line(panel):
    Held(panel, "job", screen := [], KeyError("x")).release()
    panel.worker.wait()
    assert (screen, panel.status.text) == (["job failed"], "KeyError: 'x'")
    panel.status.show("note", "Try this.", offers={"Divide": lambda: 1 / 0})
    accept(panel, "Divide")
    assert (panel.status.kind, panel.status.offers) == ("error", {})
