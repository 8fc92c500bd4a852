import pytest

from puzzlewidgets import cli


@pytest.fixture
def launched(monkeypatch):
    calls = []
    monkeypatch.setattr(cli, "_become", lambda *words: calls.append(words) or 0)
    return calls


def test_lab_copies_what_is_missing_and_keeps_edits(tmp_path, launched):
    folder = tmp_path / "mes énigmes"
    assert cli.main(["lab", str(folder)]) == 0
    (folder / cli.FIRST_NOTEBOOK).write_text("my edits")
    (folder / "data/README.md").unlink()
    cli.main(["lab", str(folder)])
    assert (folder / cli.FIRST_NOTEBOOK).read_text() == "my edits"
    assert (folder / "data/README.md").exists()
    assert f"--ServerApp.root_dir={folder}" in launched[0]


def test_other_options_go_to_jupyterlab(tmp_path, launched, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cli.main(["lab", "--port", "9000", "--no-browser"])
    assert launched[0][-3:] == ("--port", "9000", "--no-browser")
    assert not (tmp_path / "9000").exists()


def test_the_app_goes_to_voila_or_says_how_to_get_it(launched, monkeypatch, capsys):
    cli.main(["app", "--port", "9000"])
    assert launched == [("voila", str(cli.bundle.ROOT / cli.APP), "--port", "9000")]
    monkeypatch.setattr(cli, "find_spec", lambda _: None)
    assert cli.main(["app"]) == 2
    assert "pip install voila" in capsys.readouterr().err


def test_a_folder_that_cannot_be_made_is_reported(tmp_path, launched, capsys):
    (tmp_path / "file").touch()
    assert cli.main(["lab", str(tmp_path / "file")]) == 2
    assert "cannot copy the notebooks" in capsys.readouterr().err
    assert not launched
