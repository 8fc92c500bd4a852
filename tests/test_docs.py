"""Run every example in the docs. Those of one page share their names, in order."""

import doctest
import re
from pathlib import Path

import pytest

import puzzlewidgets as pw

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "data/README.md", *sorted(ROOT.glob("docs/**/*.md"))]
NOTEBOOKS = sorted(ROOT.glob("notebooks/*.ipynb"))


def examples(page, language="python"):
    return re.findall(rf"(?s)```{language}\n(.*?)```", page.read_text(encoding="utf-8"))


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


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text(encoding="utf-8"))


def anchors(page):
    """The names that GitHub gives a page's headings."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    for link in re.findall(r'(?:\]\(|src=")([^)":\s]+)[)"]', prose(page)):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield link


@pytest.mark.parametrize("page", [*PAGES, *NOTEBOOKS], ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    assert list(broken_links(page)) == []


def test_a_link_to_a_missing_heading_or_file_is_caught(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("## Who's `here`?\n[a](#whos-here) [b](#whos) [c](page.md#x) [d](gone.md)")
    assert list(broken_links(page)) == ["#whos", "page.md#x", "gone.md"]


def test_the_readme_links_to_every_page():
    text = prose(ROOT / "README.md")
    pages = [page.relative_to(ROOT).as_posix() for page in ROOT.glob("docs/**/*.md")]
    assert [page for page in pages if f"({page})" not in text] == []


def names_in(lines):
    return set(re.findall(r"`(\w+)`", "\n".join(lines)))


def test_the_api_page_lists_every_public_name_whole():
    lines = prose(ROOT / "docs/api.md").splitlines()
    assert set(pw.__all__) - names_in(lines) == set()
    for module in "match3", "kanoodle", "blockgrid", "lesson", "core":
        rows = [line for line in lines if line.startswith(f"| `{module}`")]
        assert names_in(rows) - {module} == set(getattr(pw, module).__all__)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_names_that_a_page_mentions_exist(page):
    for module, name in re.findall(r"\b(pw|match3|kanoodle|blockgrid|core)\.(\w+)", prose(page)):
        if name not in ("md", "png", "ipynb"):  # a file
            assert hasattr(pw if module == "pw" else getattr(pw, module), name), f"{module}.{name}"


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
