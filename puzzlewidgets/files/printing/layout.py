"""Where things go on a print sheet: puzzles on cards in a grid, and answers in strips."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from puzzlewidgets.core import Scene
from puzzlewidgets.core.progress import Progress, with_progress
from puzzlewidgets.drawing.stamps import bounds
from puzzlewidgets.files.printing.paper import ASIDE, BODY, CAPTION, HEADING, Box, Page

PADDING = 0.12
WRITING = 0.3  # the height of a line to write on
TALLEST_ANSWER = 2.2


class Card(NamedTuple):
    """A puzzle, as a sheet sets it."""

    number: int
    task: str
    rules: str
    how_to_answer: str
    scene: Scene
    id: str
    blanks: int  # lines to write moves on


class PrintedAnswer(NamedTuple):
    label: str
    verdict: str
    scenes: list[Scene]


class AnswerScene(NamedTuple):
    """One scene of an answer. Only the first has a heading."""

    label: str
    heading: str
    scene: Scene | None


class Strip(NamedTuple):
    """A row of scenes on a page of answers."""

    across: int  # how many would fit
    panels: list[AnswerScene]

    def panel_width(self, room: Box) -> float:
        return room.width / self.across - PADDING

    def heading_width(self, room: Box) -> float:
        is_shared = any(panel.heading for panel in self.panels[1:])
        return self.panel_width(room) if is_shared else room.width

    def heights(self, room: Box) -> tuple[float, float, float]:
        """Of its headings, its boards and their captions."""
        width = self.panel_width(room)
        heading = board = caption = 0.0
        for panel in self.panels:
            heading = max(heading, HEADING.height(panel.heading, self.heading_width(room), most=3))
            if panel.scene:
                _, _, wide, tall = bounds(panel.scene, numbers=True)
                board = max(board, width * tall / wide)
                caption = max(caption, CAPTION.height(panel.scene.caption, width - PADDING))
        return heading + PADDING / 4, min(TALLEST_ANSWER, board), caption


def puzzle_pages(
    cards: Sequence[Card], new_page: Callable[[], Page], per_page: int, handout: bool
) -> Iterator[Page]:
    across = max(1, round(math.sqrt(per_page / 1.5)))
    for first in range(0, len(cards), per_page):
        on_page = cards[first : first + per_page]
        page = new_page()
        room = page.room
        paragraphs = _each_once({card.number: card.rules for card in on_page})
        if handout:
            page.blank(room._replace(width=4.5, height=WRITING), "Name", BODY)
            room = room.inset(top=WRITING + PADDING)
            paragraphs += _each_once({card.number: card.how_to_answer for card in on_page})
        for paragraph in paragraphs:
            room = page.write(room, paragraph, BODY).inset(top=PADDING / 2)
        boxes = room.inset(top=PADDING / 2).grid(math.ceil(per_page / across), across)
        for box, card in zip(boxes, on_page, strict=False):
            _card(page, box, card)
        yield page


def _each_once(statements: dict[int, str]) -> list[str]:
    """What the puzzles state, without repeats. If they differ, each statement names its puzzles."""
    users: dict[str, list[str]] = {}
    for number, text in statements.items():
        users.setdefault(text, []).append(str(number))
    if len(users) == 1:
        return [text for text in users if text]
    return [f"For {', '.join(numbers)}: {text}" for text, numbers in users.items() if text]


def _card(page: Page, box: Box, card: Card) -> None:
    page.outline(box)
    box = box.inset(top=PADDING / 2, bottom=PADDING / 2, left=PADDING, right=PADDING)
    page.write(box.foot(PADDING), card.id, ASIDE, most=1)
    heading = HEADING if box.width > 2.5 else HEADING._replace(size=7)
    box = page.write(box, f"{card.number}. {card.task}", heading)
    box = box.inset(top=PADDING / 2, bottom=1.5 * PADDING)
    if card.blanks:
        across = 2 if card.blanks <= 10 else 3
        down = math.ceil(card.blanks / across)
        lines = box.foot(min(down * WRITING, box.height / 2))
        for move, line in enumerate(lines.grid(down, across)[: card.blanks], 1):
            page.blank(line.inset(right=PADDING), f"{move}.", ASIDE)
        box = box.inset(bottom=lines.height)
    if box.height < 0.3:
        raise ValueError("The words leave no room for the boards. Lower per_page, or use fewer.")
    page.board(box, card.scene)


def answer_pages(
    answers: Sequence[PrintedAnswer], new_page: Callable[[], Page], progress: Progress
) -> Iterator[Page]:
    page = new_page()
    strips = _strips(answers)
    for strip in with_progress(strips, len(strips), "rows of answers", progress):
        if sum(strip.heights(page.room)) > page.room.height:
            yield page
            page = new_page()
            first = strip.panels[0]
            if not first.heading:
                strip.panels[0] = first._replace(heading=f"{first.label}. (continued)")
        _draw_strip(page, strip)
    yield page


def _draw_strip(page: Page, strip: Strip) -> None:
    room = page.room
    heading, board, caption = strip.heights(room)
    for box, panel in zip(room.grid(1, strip.across), strip.panels, strict=False):
        page.write(box._replace(width=strip.heading_width(room)), panel.heading, HEADING, most=3)
        if panel.scene:
            box = box.inset(top=heading)._replace(width=strip.panel_width(room))
            page.board(box._replace(height=board), panel.scene)
            page.write(box.inset(top=board, left=PADDING), panel.scene.caption, CAPTION)
    page.room = room.inset(top=heading + board + caption + PADDING)


def _strips(answers: Sequence[PrintedAnswer]) -> list[Strip]:
    """Each answer begins a new strip, except that answers of a single scene share one."""
    strips: list[Strip] = []
    shared: Strip | None = None  # the last strip, if it holds such answers
    for label, verdict, scenes in answers:
        first = scenes[0] if scenes else None
        panels = [AnswerScene(label, f"{label}. {verdict}", first)]
        panels += [AnswerScene(label, "", scene) for scene in scenes[1:]]
        across = _across(scenes)
        is_single = len(scenes) == 1
        if is_single and shared and shared.across == across and len(shared.panels) < across:
            shared.panels.extend(panels)
            continue
        for i in range(0, len(panels), across):
            strips.append(Strip(across, panels[i : i + across]))
        shared = strips[-1] if is_single else None
    return strips


def _across(scenes: Sequence[Scene]) -> int:
    if not scenes:
        return 1
    if scenes[0].labels:  # several grids, which must not run into their neighbours
        return 2
    _, _, width, height = bounds(scenes[0])
    is_wide = width > min(1.5 * height, 14.5)
    return 3 if len(scenes) == 1 or is_wide else 5
