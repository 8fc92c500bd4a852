"""Print sheets: puzzles several to a page, and their answers after them or in a file apart."""

import io
import math
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
from matplotlib.backends.backend_pdf import PdfPages

from puzzlewidgets.core import Position, Result, Status, game_of
from puzzlewidgets.core.arguments import whole
from puzzlewidgets.core.progress import Progress, with_progress
from puzzlewidgets.core.subclass import check_texts_keep_rules
from puzzlewidgets.core.words import plural, shown
from puzzlewidgets.drawing.palette import recolored
from puzzlewidgets.files import disk
from puzzlewidgets.files.printing.layout import Card, PrintedAnswer, answer_pages, puzzle_pages
from puzzlewidgets.files.printing.paper import PAPERS, Page
from puzzlewidgets.files.tables.write import as_table
from puzzlewidgets.play.task import task_text
from puzzlewidgets.studies.forms import in_order
from puzzlewidgets.table.levels import levels_if_any
from puzzlewidgets.table.reader import PuzzleRow, read_rows

BLANKS = 10  # lines to write on, where no limit says how many
MOST_BLANKS = 30


class Section(NamedTuple):
    """A form or a chapter, which starts a new page."""

    title: str
    before_number: str  # in the heading of each answer
    places: dict[int, int]  # of the rows, by their printed numbers


def write_pdf(
    path: Path,
    puzzles: pd.DataFrame | Position | Iterable[Position],
    *,
    title: str = "Puzzles",
    answers: bool | None = None,  # at the end of the file; unless a handout or with a key, yes
    key: str | Path | None = None,  # a file for the answers alone
    handout: bool = False,  # a name line, room for answers, and pages of its own for each form
    lengths: bool = True,  # tell each puzzle's shortest length
    instructions: str | None = None,  # in place of the game's own
    max_moves: int | None = None,  # in place of the table's own
    per_page: int | None = None,
    paper: str = "a4",
    colors: dict[str, str] | None = None,  # other colors for the palette's names
    time_limit: float | None = 10,  # for each puzzle that has to be solved
    progress: Progress = True,
) -> None:
    if str(paper).lower() not in PAPERS:
        raise ValueError(f'paper must be "a4" or "letter", but paper={shown(paper)}.')
    if handout and answers:
        raise ValueError('A handout holds no answers. Pass key="key.pdf" for a file of them.')
    if key is not None and Path(key).suffix.lower() != ".pdf":
        raise ValueError(f"The key's file name must end in .pdf, but key={key!r}.")
    if answers is None:
        answers = not (handout or key)
    if per_page is None:
        per_page = 4 if handout else 6
    per_page = whole("per_page", per_page, 1, 20)
    solve = bool(answers or key or (handout and lengths))
    rows = _rows(puzzles, max_moves, solve)
    book = _Book(
        rows=rows,
        results=_results(rows, solve, time_limit, progress),
        sections=_sections(rows, handout),
        title=str(title),
        paper=paper.lower(),
        per_page=per_page,
        handout=handout,
        lengths=lengths,
        instructions=instructions,
        colors=colors or {},
    )
    sheets = with_progress(book.sheets(), book.sheet_count, "pages", progress)
    after = book.solutions(book.sheet_count + 1, progress) if answers else ()
    unprintable = _print(path, book.title, chain(sheets, after))
    if key is not None:
        with disk.replacing(Path(key).expanduser()) as scratch:
            _print(scratch, f"{title}: answers", book.solutions(1, progress))
    if unprintable:
        warnings.warn(
            f"No font on this machine has {unprintable[:20]!r}, so boxes are printed instead. "
            "Install one that does, such as Noto Sans.",
            stacklevel=3,
        )


def _rows(puzzles: Any, max_moves: int | None, solve: bool) -> list[PuzzleRow]:
    if isinstance(puzzles, pd.DataFrame):
        rows = read_rows(as_table(puzzles, progress=False), max_moves)
    else:
        rows = read_rows(puzzles, max_moves)
        if solve:
            check_texts_keep_rules([row.start for row in rows])
        rows = [PuzzleRow(row.cells) for row in rows]  # read from their text, as a table's are
    if not rows:
        raise ValueError("The table has no puzzles to print.")
    return rows


def _results(
    rows: list[PuzzleRow], solve: bool, seconds: float | None, progress: Progress
) -> list[Result]:
    """Unless told to `solve` them all, only a row that claims a solution is replayed or solved."""
    results = []
    for row in with_progress(rows, len(rows), "rows solved", progress):
        if solve or row.status == Status.SOLVED:
            results.append(row.result(time_limit=seconds))
        else:
            results.append(Result(Status.UNKNOWN, row.start, max_moves=row.max_moves))
    stopped = sum(result.status is Status.UNKNOWN for result in results)
    if stopped and solve:
        warnings.warn(
            f"A limit left {plural(stopped, 'puzzle')} without an answer. Solve them first "
            "with tabulate and a higher time_limit.",
            stacklevel=4,
        )
    return results


def _sections(rows: list[PuzzleRow], handout: bool) -> list[Section]:
    """A handout's forms, or else a campaign's chapters, or else one section with no title."""
    forms = _forms(rows) if handout else {"": list(range(len(rows)))}
    levels = levels_if_any(rows)
    if any(forms) or not levels:
        return [
            Section(title, f"{title}, " if title else "", dict(enumerate(places, 1)))
            for title, places in forms.items()
        ]
    chapters: dict[str, dict[int, int]] = {}
    for level, place in sorted((level, place) for place, level in enumerate(levels)):
        chapters.setdefault(f"Chapter {level.chapter}", {})[level.number] = place
    return [Section(title, f"{title}, puzzle ", places) for title, places in chapters.items()]


def _forms(rows: list[PuzzleRow]) -> dict[str, list[int]]:
    """Each form's title, and the places of its rows."""
    places: dict[str, list[int]] = {}
    for place, row in enumerate(rows):
        form = row.cells.get("form")
        places.setdefault("" if form is None else str(form), []).append(place)
    forms: dict[str, list[int]] = {}
    for name in in_order(places):
        title = f"Form {name}" if re.fullmatch(r"[A-Z\d]{1,2}", name) else name
        forms.setdefault(title, []).extend(places[name])
    return forms


@dataclass(frozen=True)
class _Book:
    """What goes on the pages. Where it goes is for `layout`."""

    rows: list[PuzzleRow]
    results: list[Result]
    sections: list[Section]
    title: str
    paper: str
    per_page: int
    handout: bool
    lengths: bool
    instructions: str | None
    colors: dict[str, str]

    @property
    def sheet_count(self) -> int:
        return sum(math.ceil(len(section.places) / self.per_page) for section in self.sections)

    def sheets(self) -> Iterator[Page]:
        first_page = 1
        for title, _, places in self.sections:
            cards = [self._card(n, self.rows[i], self.results[i]) for n, i in places.items()]
            heading = f"{self.title}: {title}" if title else self.title
            new_page = self._pages(heading, first_page)
            if not self.handout:  # whose sections go to different people
                first_page += math.ceil(len(cards) / self.per_page)
            yield from puzzle_pages(cards, new_page, self.per_page, self.handout)

    def solutions(self, first_page: int, progress: Progress) -> Iterator[Page]:
        answers = []
        for section in self.sections:
            for number, i in section.places.items():
                answers.append(self._answer(f"{section.before_number}{number}", self.results[i]))
        new_page = self._pages(f"{self.title}: answers", first_page)
        yield from answer_pages(answers, new_page, progress)

    def _pages(self, heading: str, first: int) -> Callable[[], Page]:
        numbers = count(first)
        return lambda: Page(self.paper, heading, next(numbers))

    def _card(self, number: int, row: PuzzleRow, result: Result) -> Card:
        start = result.start
        fewest = result.fewest if self.lengths else None
        solvable = result.status is Status.SOLVED or not self.lengths
        return Card(
            number=number,
            task=task_text(start, result.max_moves, fewest, solvable=solvable),
            rules=start.instructions() if self.instructions is None else str(self.instructions),
            how_to_answer=game_of(start).how_to_answer(start),
            scene=recolored(start.scene(), self.colors),
            id="" if row.stored_id is None else str(row.stored_id),
            blanks=min(self._blanks(result, fewest), MOST_BLANKS),
        )

    def _blanks(self, result: Result, fewest: int | None) -> int:
        """How many lines to write moves on. Moves that commute are drawn on the board instead."""
        if not self.handout or game_of(result.start).any_order:
            return 0
        if result.max_moves:
            return result.max_moves
        if tray := result.start.scene().tray:
            return len(tray)
        return max(BLANKS, fewest or 0)

    def _answer(self, label: str, result: Result) -> PrintedAnswer:
        scenes = game_of(result.start).answer(result) if result.status is Status.SOLVED else []
        verdict = f"{result.verdict}. {result.reason}"
        return PrintedAnswer(label, verdict, [recolored(scene, self.colors) for scene in scenes])


def _print(path: Path, title: str, pages: Iterable[Page]) -> str:
    """Write the pages, and return the characters that no font had."""
    unprintable: set[str] = set()
    content = io.BytesIO()  # on a full disk, matplotlib would hide the cause under its own error
    with PdfPages(content, metadata={"Title": title, "CreationDate": None}) as pdf:
        for page in pages:
            pdf.savefig(page.figure)
            unprintable.update(page.unprintable)
    path.write_bytes(content.getvalue())
    return "".join(sorted(unprintable))
