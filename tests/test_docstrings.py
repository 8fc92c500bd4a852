"""Shift+Tab is a manual: every public name has a numpydoc docstring, whose example runs."""

import doctest
import inspect
import re
from enum import EnumType

import pytest
from IPython.core.completer import provisionalcompleter
from IPython.core.interactiveshell import InteractiveShell
from ipywidgets import Widget
from matplotlib import pyplot

import puzzlewidgets as pw
from puzzlewidgets.core import Limits
from puzzlewidgets.experiments.page import write_page
from puzzlewidgets.experiments.protocol import Options
from puzzlewidgets.files.gif import write_gif
from puzzlewidgets.files.printing.pdf import write_pdf
from puzzlewidgets.files.tables.write import write_table
from puzzlewidgets.web.solution_page import write_solution_page
from tests.public_calls import PUBLIC

GAMES = [pw.match3, pw.kanoodle, pw.blockgrid]
each_name = pytest.mark.parametrize("name", PUBLIC)


def sections(thing):
    """The text under each heading. The summary is under ""."""
    parts = re.split(r"(?m)^([A-Z][\w ]+)\n-{3,}\n", inspect.cleandoc(thing.__doc__))
    return dict(zip(["", *parts[1::2]], parts[::2], strict=True))


def described(section):
    """The names in a section that have an indented description under them."""
    headings = re.findall(r"(?m)^(\S.*)\n    \S", section)
    return {name for line in headings for name in re.findall(r"\w+", line.split(" : ")[0])}


def arguments(thing):
    if isinstance(thing, EnumType):
        return set(thing.__members__)
    if thing is Limits:
        return set(Limits.__annotations__)
    if inspect.isclass(thing) and thing.__init__ in (ValueError.__init__, RuntimeError.__init__):
        return set()
    return set(inspect.signature(thing).parameters)


def words_of(thing):
    return set(re.findall(r"\w+", thing.__doc__))


@each_name
def test_a_docstring_has_a_summary_each_argument_and_what_is_returned(name):
    thing = PUBLIC[name]
    found = sections(thing)
    assert re.match(r"[A-Z`].*\.(\n\n|$)", found[""]), "it opens with a summary of one line"
    parameters = described(found.get("Parameters", ""))
    assert parameters <= arguments(thing)
    if "Parameters" in found:
        assert parameters == arguments(thing)
    else:
        assert described(found.get("Attributes", "")) >= arguments(thing)
    if inspect.isfunction(thing):
        assert "Returns" in found or "Yields" in found


@each_name
def test_a_docstrings_example_runs_by_itself(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("puzzlewidgets.core.game._GAMES", dict(pw.core.game._GAMES))
    text = sections(PUBLIC[name])["Examples"]
    example = doctest.DocTestParser().get_doctest(text, {}, name, None, 0)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    outcome = doctest.DocTestRunner(verbose=False, optionflags=flags).run(example)
    Widget.close_all()
    pyplot.close("all")
    assert outcome.attempted and not outcome.failed


def test_every_search_has_its_limits_in_its_signature():
    names = "solve", "solutions", "count", "grade", "winning_moves", "generate"
    searches = [getattr(game, name) for game in GAMES for name in names if name in game.__all__]
    searches += [pw.readable_solve, pw.plot_graph, pw.tabulate, pw.verify, pw.retest, pw.score]
    for search in searches:
        assert arguments(Limits) <= arguments(search), search


def test_an_experiments_options_are_in_its_signature():
    assert set(Options.__annotations__) <= arguments(pw.Experiment)


@pytest.mark.parametrize("game", GAMES)
def test_a_games_keywords_are_in_a_signature_or_else_in_the_docstring(game):
    parameters = game.GAME.parameters
    assert set(parameters.rules) <= arguments(game.parse)
    for function in pw.tabulate, pw.verify, pw.retest:
        assert set(parameters.rules) <= words_of(function)
    for function in pw.sweep, pw.build_set, pw.SweepView:
        assert set(parameters) <= words_of(function)
    assert {control.name for control in game.GAME.controls} <= words_of(pw.Explorer)


def test_save_lists_the_options_of_each_ending():
    for write in write_table, write_pdf, write_page, write_solution_page, write_gif:
        assert set(write.__kwdefaults__) <= words_of(pw.save)
    assert set(Options.__annotations__) <= words_of(pw.save)


def test_game_describes_each_of_its_members():
    attributes = set(pw.core.Game.__annotations__)
    assert described(sections(pw.core.Game)["Attributes"]) == attributes


@pytest.mark.parametrize("module", [*GAMES, pw.core, pw.lesson])
def test_tab_offers_public_names_alone(module):
    completer = InteractiveShell(user_ns={"module": module}).Completer
    with provisionalcompleter():
        offered = {found.text for found in completer.completions("module.", len("module."))}
    assert offered == set(module.__all__)
