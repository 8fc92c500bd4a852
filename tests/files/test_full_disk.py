"""A full disk gives one clear error that names the file, and the old file stays whole."""

from contextlib import contextmanager

import pandas as pd
import pytest

import puzzlewidgets as pw
from puzzlewidgets import match3
from tests.studies.countdown import Countdown

resource = pytest.importorskip("resource")
pytestmark = pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
TABLE = pd.DataFrame({"game": ["match3"], "puzzle": ["RR.R"], "solution": ["r0c3-left"]})


@contextmanager
def room_for(size):
    """Writing past `size` bytes in any file fails, as it does on a full disk."""
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


def test_a_pdf(tmp_path):
    table = pw.build_set(match3, {3: 1}, progress=False)  # its page fails as it is compressed
    (path := tmp_path / "a.pdf").write_text("old")
    with pytest.raises(OSError, match=r"Could not save: .*a\.pdf"), room_for(0):
        pw.save(table, path, progress=False)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_a_workbook(tmp_path):
    with pytest.raises(OSError, match=r"Could not save: .*a\.xlsx"), room_for(3000):
        pw.save(TABLE, tmp_path / "a.xlsx", progress=False)
    assert list(tmp_path.iterdir()) == []


def test_a_key_that_cannot_be_written_is_the_file_named(tmp_path):
    (tmp_path / "key.pdf").mkdir()
    with pytest.raises(OSError, match=r"\] Could not save: [^:]*: '.*key\.pdf'$"):
        pw.save(TABLE, tmp_path / "a.pdf", key=tmp_path / "key.pdf")


def test_a_checkpoints_header(tmp_path):
    options = {"samples": 2, "workers": 1, "progress": False, "checkpoint": tmp_path / "a.jsonl"}
    with pytest.raises(OSError, match=r"checkpoint in .*a\.jsonl.*with room"), room_for(20):
        pw.sweep(Countdown, **options)
    assert len(pw.sweep(Countdown, **options)) == 2


def test_a_logs_header(tmp_path):
    options = {"participant": "p01", "log": tmp_path, "practice": False}
    with pytest.raises(OSError, match=r"log in .*p01\.jsonl.*with room"), room_for(20):
        pw.Experiment(TABLE, **options)
    pw.Experiment(TABLE, **options).close()
