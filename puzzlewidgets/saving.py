"""Save puzzles, in the kind of file that the name's ending asks for."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any

from puzzlewidgets.core.arguments import choice
from puzzlewidgets.core.full_install import needs_full_install
from puzzlewidgets.files import disk

PAGE_MODES = ("experiment", "game", "solution")


def save(table: Any, path: str | Path, **options: Any) -> None:
    """Save puzzles as a table, printable sheets, a web page or an animation.

    The ending of the file's name decides which. If saving fails, an older file stays as it was.

    Parameters
    ----------
    table : DataFrame, position, list of positions or core.Result
        The puzzles. A GIF or a solution page takes one result, or one position, which it solves.
    path : str or Path
        A name that ends in .csv, .xlsx, .json, .pdf, .html or .gif.
    **options
        These depend on the ending. Each is shown with its default.

        .csv, .xlsx, .json: a table that `load` reads back equal.

        - progress=True: whether to show a bar.

        .pdf: sheets to print.

        - title="Puzzles": the heading.
        - answers=True: whether to add the answers at the end. With a handout or a key, it is off.
        - key=None: the name of another PDF, to hold the answers.
        - handout=False: if True, sheets to fill in. Each form starts a new page.
        - lengths=True: whether to state each puzzle's shortest length, or that it has none.
        - instructions=None: your words in place of the game's rules, or "" for none.
        - max_moves=None: a move limit, in place of the table's.
        - per_page=6: from 1 to 20 puzzles. For a handout, the default is 4.
        - paper="a4": or "letter".
        - colors=None: other colors for the blocks, such as {"red": "#aa0000"}.
        - time_limit=10: seconds for each puzzle that has no stored solution.
        - progress=True: whether to show a bar.

        .html: a page in one file, which needs no Python or network.

        - mode="experiment": or "game" or "solution". Each mode has its own options.

        .html with mode="experiment": puzzles for a participant to play.

        - title, instructions, practice, trial_seconds, max_moves, lengths, undo, shuffle, seed,
          closing, link: as in `Experiment`. A single puzzle has no practice unless you ask.
        - participant=None: the name. Without one, the page reads it from its address, or asks.
        - answers=False: if True, show the solution after each trial.

        .html with mode="game": a campaign to play, with a level select, ticks and retries. A table
        with no chapter and number columns is one chapter. `score` reads the player's log.

        - title=None: the heading, in place of the game's name.
        - instructions=None: your words in place of the game's rules.
        - answers=False: if True, the page holds the solutions and has a Hint button.
        - max_moves=None: a move limit, in place of the table's.
        - lengths=True: whether to state each puzzle's shortest length.
        - undo=True: whether moves can be taken back. Retry is always offered.
        - participant=None: the player's name. Without one, the page reads it from its address,
          or makes one up.
        - closing=None: words to show once every level is won.

        .html with mode="solution": one solution to step through, for any game. An impossible
        puzzle is shown with the reason. Add ?theme=light or ?theme=dark to its address to fix
        its colors.

        - title=None: a heading, to go before the verdict, such as "Solved in 3 moves".

        .gif: one solution, animated.

        - seconds=1.0: how long each step stays.
        - width=640: in pixels.

    Returns
    -------
    None

    Examples
    --------
    >>> import puzzlewidgets as pw
    >>> from puzzlewidgets import match3
    >>> table = pw.build_set(match3, {2: 2, 3: 2})
    >>> pw.save(table, "set.xlsx")
    >>> pw.save(table, "sheets.pdf", title="Week 3", handout=True, key="key.pdf")
    >>> pw.save(table, "task.html", trial_seconds=60)
    >>> pw.save(table, "game.html", mode="game", answers=True)
    >>> pw.save(match3.solve(match3.parse("R.R.R")), "solution.html", mode="solution")
    """
    if isinstance(table, str | Path) and not isinstance(path, str | Path):
        raise TypeError('The puzzles come first, as in save(table, "set.csv").')
    path = disk.named(path)
    ending = path.suffix.lower()
    with needs_full_install("pw.save"):
        if ending == ".html":
            mode = choice("mode", options.pop("mode", "experiment"), PAGE_MODES)
            write = _page_writer_for(mode)
            _check_options(write, options, f'A page with mode="{mode}"')
        else:
            write = _writer_for(ending)
            _check_options(write, options, f"A {ending} file")
    key = options.get("key")
    if key is not None and disk.named(key, "key").resolve() == path.resolve():
        raise ValueError("The key needs a file name of its own.")
    with disk.replacing(path) as scratch:
        write(scratch, table, **options)


def _writer_for(ending: str) -> Callable[..., None]:
    """A function of a path, the puzzles and its options.

    Each is imported only when it is needed, so that saving a page loads no pandas or matplotlib.
    """
    from puzzlewidgets.files.tables.formats import SAVED_ENDINGS

    if ending in SAVED_ENDINGS:
        from puzzlewidgets.files.tables.write import write_table

        return write_table
    if ending == ".pdf":
        from puzzlewidgets.files.printing.pdf import write_pdf

        return write_pdf
    if ending == ".gif":
        from puzzlewidgets.files.gif import write_gif

        return write_gif
    endings = ", ".join([*SAVED_ENDINGS, ".pdf", ".gif", ".html"])
    raise ValueError(f"The file name must end in {endings}, not {ending!r}.")


def _page_writer_for(mode: str) -> Callable[..., None]:
    """As `_writer_for`, for one of PAGE_MODES."""
    if mode == "solution":
        from puzzlewidgets.web.solution_page import write_solution_page

        return write_solution_page
    if mode == "game":
        from puzzlewidgets.experiments.game.page import write_game_page

        return write_game_page
    from puzzlewidgets.experiments.page import write_page

    return write_page


def _check_options(write: Callable[..., None], options: dict[str, Any], file: str) -> None:
    arguments = inspect.getfullargspec(write)
    if arguments.varkw:  # it takes any keyword, and checks them itself
        return
    for name in options:
        if name not in arguments.kwonlyargs:
            known = ", ".join(arguments.kwonlyargs)
            raise TypeError(f"{file} has no option {name!r}. It has {known}.")
