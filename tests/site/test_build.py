"""What a build does before and around its downloads. tests/browser/ tries a whole site."""

import hashlib
import shutil
import sys

import pytest

from puzzlewidgets import cli
from puzzlewidgets.core.compiling import wait_for_compiler
from puzzlewidgets.kernels import runner
from puzzlewidgets.site import answers, build, bundles, notebooks, programs
from tests.lesson.course import ROOT


@pytest.fixture
def refusal(capsys, monkeypatch):
    """Run the command as if all that it needs were installed. Returns its complaint."""
    monkeypatch.setattr(programs, "find_spec", lambda name: True)
    monkeypatch.setattr(shutil, "which", lambda name: name)

    def run(folder):
        assert cli.main(["site", str(folder)]) == 2
        return capsys.readouterr().err

    return run


def test_without_npm_one_sentence_says_so(refusal, tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda name: name != "npm")
    said = refusal(tmp_path / "site")
    assert said == "puzzlewidgets: building a site needs npm, so install Node.js 20 or later.\n"
    assert not any(tmp_path.iterdir())


def test_without_the_extra_it_gives_the_command(refusal, tmp_path, monkeypatch):
    monkeypatch.setattr(programs, "find_spec", lambda name: None)
    assert "uv run --extra site puzzlewidgets site DIR" in refusal(tmp_path)


@pytest.mark.parametrize("name", ["index.html", "notebooks"])
def test_a_folder_of_the_users_own_is_left_alone(refusal, tmp_path, name):
    (tmp_path / name).write_text("mine")
    assert f"would overwrite {tmp_path / name}" in refusal(tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_file_is_no_folder(refusal, tmp_path):
    (tmp_path / "site").write_text("mine")
    assert "cannot write a site in" in refusal(tmp_path / "site")


def test_a_download_that_is_not_the_pinned_one_leaves_the_earlier_site(
    refusal, tmp_path, monkeypatch
):
    for name in build.RECORD, "index.html":
        (tmp_path / name).write_text("from before")
    checksum = hashlib.sha256(b"the real one").hexdigest()
    monkeypatch.setattr(bundles, "PINS", {"npm": {"pyodide@1": checksum}, "wheels": {}})
    monkeypatch.setattr(bundles, "run", lambda *_, cwd: (cwd / "pyodide.tgz").write_bytes(b"other"))
    assert "the download of pyodide@1 is not the file" in refusal(tmp_path)
    assert (tmp_path / "index.html").read_text() == "from before"


def test_a_program_that_fails_is_quoted():
    with pytest.raises(OSError, match=r"could not count\.\n +no network$"):
        programs.run("count", [sys.executable, "-c", "raise SystemExit('no network')"])


def test_the_teachers_site_has_the_very_notebooks(tmp_path, monkeypatch):
    monkeypatch.setattr(notebooks, "run", lambda *_, cwd: None)
    (tmp_path / "site/lab").mkdir(parents=True)
    (tmp_path / "site/lab/index.html").touch()
    notebooks.write_notebooks(tmp_path / "site", tmp_path, [], student=False)
    files = sorted((tmp_path / "files").iterdir())
    assert [file.name[:2] for file in files] == ["01", "02", "09"]
    for file in files:
        assert file.read_bytes() == (ROOT / "notebooks" / file.name).read_bytes()


def test_the_builds_check_runs_every_kernel(monkeypatch):
    modules = cli._kernel_modules()
    wait_for_compiler(modules)
    called = set()
    call = runner.Entry.__call__

    def noting(entry, *arguments):
        called.add(entry)
        return call(entry, *arguments)

    monkeypatch.setattr(runner.Entry, "__call__", noting)
    answers.answers()
    entries = [entry for name in modules for entry in runner.runner_for(name).entries]
    assert [entry.function.__name__ for entry in entries if entry not in called] == []
