import os
import signal
import subprocess
import sys

import pandas as pd
import pytest
from jupyter_server.services.config import ConfigManager

import puzzlewidgets as pw
from puzzlewidgets import cli
from tests.test_docs import ROOT, examples


@pytest.fixture
def launched(monkeypatch):
    calls = []
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", "")  # so that the command's change is undone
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


def test_lab_keeps_the_users_own_config_folders_first(tmp_path, launched, monkeypatch):
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", str(tmp_path))
    cli.main(["lab"])
    folders = os.environ["JUPYTER_CONFIG_PATH"].split(os.pathsep)
    assert folders == [str(tmp_path), str(cli.JUPYTER_CONFIG)]


@pytest.mark.skipif(os.name != "posix", reason="Binder builds on Linux")
def test_binder_gets_the_same_defaults_as_lab(tmp_path):
    no_compiling = "puzzlewidgets() { :; }; source postBuild"
    home = os.environ | {"HOME": str(tmp_path)}
    subprocess.run(["bash", "-c", no_compiling], cwd=cli.project_files.ROOT, env=home, check=True)
    jupyter = ConfigManager(read_config_path=[str(tmp_path / ".jupyter/labconfig")])
    defaults = jupyter.get("default_setting_overrides")
    assert defaults["@jupyterlab/apputils-extension:notification"]["fetchNews"] == "false"


def test_the_app_goes_to_voila_or_says_how_to_get_it(launched, monkeypatch, capsys):
    cli.main(["app", "--port", "9000"])
    assert launched == [
        ("voila", str(cli.project_files.ROOT / cli.APP), *cli.VOILA_OPTIONS, "--port", "9000")
    ]
    monkeypatch.setattr(cli, "find_spec", lambda _: None)
    assert cli.main(["app"]) == 2
    assert "pip install voila" in capsys.readouterr().err


def test_a_folder_that_cannot_be_made_is_reported(tmp_path, launched, capsys):
    (tmp_path / "file").touch()
    assert cli.main(["lab", str(tmp_path / "file")]) == 2
    assert "cannot copy the notebooks" in capsys.readouterr().err
    assert not launched


@pytest.mark.parametrize(("user", "given"), [(0, []), (0, ["--allow-root"]), (1000, [])])
def test_root_is_told_and_let_in(launched, monkeypatch, capsys, user, given):
    monkeypatch.setattr(cli.os, "geteuid", lambda: user, raising=False)
    cli.main(["lab", *given])
    assert launched[0].count("--allow-root") == (user == 0)
    assert capsys.readouterr().out.count("\n") == (user == 0 and not given)
    assert not [word for word in launched[0] if "ip=" in word or "token" in word]


def test_verify_reports_on_a_console_that_lacks_its_letters(tmp_path):
    path = tmp_path / "set.csv"
    path.write_text("id,game,puzzle,status,fewest\nЖизнь,match3,RR.R,solved,2\n", encoding="utf-8")
    done = subprocess.run(
        [sys.executable, "-m", "puzzlewidgets", "verify", path],
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
    )
    assert done.returncode == 1
    assert rb"\u0416\u0438" in done.stdout
    assert b"fewest is stored as 2" in done.stdout


def test_a_students_folder_never_holds_answers(tmp_path, launched, capsys):
    def answers(folder):
        return [p.name for p in folder.rglob("*.ipynb") if '"answer"' in p.read_text("utf-8")]

    teacher, student = tmp_path / "teacher", tmp_path / "class"
    assert cli.main(["lab", str(teacher)]) == cli.main(["lab", "--student", str(student)]) == 0
    assert len(answers(teacher)) == 2 and (teacher / "homework").is_dir()
    assert answers(student) == [] and not (student / "homework").exists()
    (student / "notebooks/mine.ipynb").write_text("{damaged")
    assert cli.main(["lab", str(student), "--student", "--no-browser"]) == 0
    assert "--student" not in launched[-1]
    assert cli.main(["lab", str(teacher), "--student"]) == 2
    assert "holds answers" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("rules", "code", "words"),
    [
        (["--vertical"], 1, "2 puzzles: 1 same, 1 shorter.\nshorter: pairs"),
        (["--vertical", "false", "--run", "3"], 0, "2 puzzles: 2 same."),
        (["--run", "2"], 2, "run must be a whole number from 3 to 5"),
        (["--hand", "2"], 2, "hand"),
    ],
)
def test_verify_sums_up_a_change_of_rules(tmp_path, capsys, rules, code, words):
    path = tmp_path / "set.csv"
    path.write_text("id,game,puzzle\nrow,match3,RR.R\npairs,match3,.PYP./.YPY.\n")
    assert cli.main(["verify", str(path), *rules]) == code
    assert words in "".join(capsys.readouterr())
    assert cli.main(["verify", *rules, str(path)]) == code
    assert words in "".join(capsys.readouterr())


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "json"])
def test_verify_needs_only_a_game_and_a_puzzle(tmp_path, capsys, suffix):
    pw.save(
        pd.DataFrame({"game": ["match3"], "puzzle": ["RR.R"]}), path := tmp_path / f"a.{suffix}"
    )
    assert cli.main(["verify", str(path)]) == 0
    assert "1 stored as unknown" in capsys.readouterr().out
    assert cli.main(["verify", "--vertical", "true", str(path)]) == 0
    assert cli.main(["verify", "--vert", str(path)]) == 0


# It takes longer to shut down than the quarter second that subprocess.call allows.
SERVER = """
import sys, time
try:
    print("ready", flush=True)
    time.sleep(60)
except KeyboardInterrupt:
    time.sleep(0.4)
    print("shut down")
    sys.exit(7)
"""
AS_ON_WINDOWS = """
import os, signal, sys, types
from puzzlewidgets import cli
signal.signal(signal.SIGINT, signal.default_int_handler)
cli.os = types.SimpleNamespace(**vars(os) | {"name": "nt"})
sys.exit(cli._become("server"))
"""


@pytest.mark.skipif(os.name != "posix", reason="Ctrl+C is sent to a process group")
def test_on_windows_ctrl_c_lets_the_server_shut_down(tmp_path):
    (tmp_path / "server.py").write_text(SERVER)
    command = [sys.executable, "-c", AS_ON_WINDOWS]
    with subprocess.Popen(
        command, cwd=tmp_path, stdout=subprocess.PIPE, text=True, start_new_session=True
    ) as launcher:
        assert launcher.stdout.readline() == "ready\n"
        os.killpg(launcher.pid, signal.SIGINT)  # as a console tells each of its processes
        assert launcher.stdout.read() == "shut down\n"
    assert launcher.returncode == 7


# A rule of its own, and one whose name BlockGrid also has.
RULED = """
class Ruled(Lights):
    name = "lights"
    parameters = Parameters(
        Parameter("dark", False, role="rule"), Parameter("hand", 1, role="rule")
    )

    def parse(self, text, dark=False, hand=1):
        return Lamps(text.replace("O", ".") if dark else text)
"""


@pytest.mark.parametrize(
    ("words", "code", "printed"),
    [
        ("set.csv", 2, "with --import"),
        ("set.csv --import games/lights.py", 0, "1 puzzle, mismatches: 0"),
        ("--import games.lights set.csv", 0, "1 puzzle, mismatches: 0"),
        ("--import games/ruled.py --dark set.csv", 1, "1 shorter"),
        ("--import games/ruled.py set.csv --hand 2", 0, "1 same"),
        ("set.csv --import lights.py", 2, "cannot import lights.py: there is no such file"),
        ("set.csv --import games/broken.py", 2, "cannot import games/broken.py: NameError"),
    ],
)
def test_verify_imports_a_game_of_ones_own(tmp_path, words, code, printed):
    lights = examples(ROOT / "docs/adding-a-game.md")[0]
    (tmp_path / "games").mkdir()
    for name, source in {"lights": lights, "ruled": lights + RULED, "broken": "oops"}.items():
        (tmp_path / f"games/{name}.py").write_text(source, encoding="utf-8")
    (tmp_path / "set.csv").write_text("game,puzzle,fewest\nlights,OO.OO,2\n")
    command = [sys.executable, "-P", "-m", "puzzlewidgets", "verify", *words.split()]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert printed in done.stdout + done.stderr
    assert done.returncode == code
