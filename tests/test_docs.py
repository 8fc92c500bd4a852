"""Run every example in the docs. Those of one page share their names, in order."""

import doctest
import re
from pathlib import Path

import pytest

import puzzlewidgets as pw

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "data/README.md", *sorted(ROOT.glob("docs/*.md"))]


def examples(page):
    return re.findall(r"(?s)```python\n(.*?)```", page.read_text(encoding="utf-8"))


def needs_dask(code):
    return "from dask" in code


WITH_DASK = [page for page in PAGES if any(map(needs_dask, examples(page)))]


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.name)
def test_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run(page, [code for code in examples(page) if not needs_dask(code)])


@pytest.mark.slow
@pytest.mark.parametrize("page", WITH_DASK, ids=lambda page: page.name)
def test_examples_run_with_dask(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run(page, examples(page))


def run(page, codes):
    names = {"__name__": "__main__"}
    for code in codes:
        if code.startswith(">>>"):
            session = doctest.DocTestParser().get_doctest(code, names, page.name, None, 0)
            assert not doctest.DocTestRunner(verbose=False).run(session, clear_globs=False).failed
            names = session.globs
        else:
            exec(code, names)


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"


def test_the_api_page_lists_every_public_name():
    text = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    assert [name for name in pw.__all__ if f"`{name}" not in text] == []


def test_the_code_page_names_files_that_exist():
    text = (ROOT / "docs/code.md").read_text(encoding="utf-8")
    paths = re.findall(r"`(\w+/[\w./]*)`", text)
    roots = ROOT, ROOT / "puzzlewidgets"
    assert paths
    assert [path for path in paths if not any((root / path).exists() for root in roots)] == []


def test_the_code_page_draws_every_folder():
    text = (ROOT / "docs/code.md").read_text(encoding="utf-8")
    drawing = text.split("```")[1]
    folders = {path.parent.name for path in ROOT.glob("puzzlewidgets/**/__init__.py")}
    assert set(re.findall(r"(\w+)/", drawing)) == folders
