"""Where things go on a print sheet: puzzles on cards in a grid, and answers in strips."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from puzzlewidgets.core import Scene
from puzzlewidgets.core.progress import Progress, with_progress
from puzzlewidgets.drawing.canvas import bounds
from puzzlewidgets.files.printing.paper import ASIDE, BODY, CAPTION, HEADING, Box, Page

PADDING = 0.12
WRITING = 0.3  # the height of a line to write on
TALLEST_ANSWER = 2.2


class Card(NamedTuple):
    """A puzzle, as a sheet sets it."""

    task: str
    rules: str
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


def puzzle_pages(
    cards: Sequence[Card], new_page: Callable[[], Page], per_page: int, handout: bool
) -> Iterator[Page]:
    across = max(1, round(math.sqrt(per_page / 1.5)))
    for first in range(0, len(cards), per_page):
        numbered = dict(enumerate(cards[first : first + per_page], first + 1))
        page = new_page()
        room, paragraphs = page.room, _rules(numbered)
        if handout:
            page.blank(room._replace(width=4.5, height=WRITING), "Name", BODY)
            room, paragraphs = (
                room.inset(top=WRITING + PADDING),
                [*paragraphs, _how_to_answer(cards)],
            )
        for paragraph in paragraphs:
            room = page.write(room, paragraph, BODY).inset(top=PADDING / 2)
        boxes = room.inset(top=PADDING / 2).grid(math.ceil(per_page / across), across)
        for box, (number, card) in zip(boxes, numbered.items(), strict=False):
            _card(page, box, number, card)
        yield page


def _rules(cards: dict[int, Card]) -> list[str]:
    """Each statement of the rules once. If there are several, each names its puzzles."""
    users: dict[str, list[str]] = {}
    for number, card in cards.items():
        users.setdefault(card.rules, []).append(str(number))
    named = len(users) > 1
    return [f"For {', '.join(users[rules])}: " * named + rules for rules in users if rules]


def _how_to_answer(cards: Sequence[Card]) -> str:
    if any(card.blanks for card in cards):
        return "Write one move to a line: its row and column as they are then, and what you do."
    return "Draw your answer on the board."


def _card(page: Page, box: Box, number: int, card: Card) -> None:
    page.outline(box)
    box = box.inset(top=PADDING / 2, bottom=PADDING / 2, left=PADDING, right=PADDING)
    page.write(box.foot(PADDING), card.id, ASIDE, most=1)
    heading = HEADING if box.width > 2.5 else HEADING._replace(size=7)
    box = page.write(box, f"{number}. {card.task}", heading)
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
    page, strips = new_page(), _strips(answers)
    for across, strip in with_progress(strips, len(strips), "rows of answers", progress):
        width = page.room.width / across - PADDING
        if sum(_heights(strip, across, page.room)) > page.room.height:
            yield page
            page, first = new_page(), strip[0]
            strip[0] = first._replace(heading=first.heading or f"{first.label}. (continued)")
        heading, board, caption = _heights(strip, across, page.room)
        for box, panel in zip(page.room.grid(1, across), strip, strict=False):
            span = _heading_width(strip, across, page.room)
            page.write(box._replace(width=span), panel.heading, HEADING, most=3)
            if panel.scene:
                box = box.inset(top=heading)._replace(width=width)
                page.board(box._replace(height=board), panel.scene)
                page.write(box.inset(top=board, left=PADDING), panel.scene.caption, CAPTION)
        page.room = page.room.inset(top=heading + board + caption + PADDING)
    yield page


def _strips(answers: Sequence[PrintedAnswer]) -> list[tuple[int, list[AnswerScene]]]:
    """Rows of panels, each with how many fit across. Only answers of a single scene share one."""
    strips: list[tuple[int, list[AnswerScene]]] = []
    sharing = False
    for label, verdict, scenes in answers:
        panels = [AnswerScene(label, "", scene) for scene in scenes] or [
            AnswerScene(label, "", None)
        ]
        panels[0] = panels[0]._replace(heading=f"{label}. {verdict}")
        across = _across(scenes)
        if sharing and len(scenes) == 1 and strips[-1][0] == across > len(strips[-1][1]):
            strips[-1][1].extend(panels)
        else:
            strips += [(across, panels[i : i + across]) for i in range(0, len(panels), across)]
        sharing = len(scenes) == 1
    return strips


def _across(scenes: Sequence[Scene]) -> int:
    if not scenes:
        return 1
    if scenes[0].labels:  # several grids, which must not run into their neighbours
        return 2
    _, _, width, height = bounds(scenes[0])
    return 3 if len(scenes) == 1 or width > min(1.5 * height, 14.5) else 5


def _heading_width(strip: Sequence[AnswerScene], across: int, room: Box) -> float:
    shared = any(panel.heading for panel in strip[1:])
    return room.width / across - PADDING if shared else room.width


def _heights(strip: Sequence[AnswerScene], across: int, room: Box) -> tuple[float, float, float]:
    """Of a strip's headings, its boards and their captions."""
    width, span = room.width / across - PADDING, _heading_width(strip, across, room)
    scenes = [panel.scene for panel in strip if panel.scene]
    shapes = [bounds(scene, numbers=True) for scene in scenes]
    return (
        max(HEADING.height(panel.heading, span, most=3) for panel in strip) + PADDING / 4,
        min(TALLEST_ANSWER, max((width * tall / wide for _, _, wide, tall in shapes), default=0)),
        max((CAPTION.height(scene.caption, width - PADDING) for scene in scenes), default=0),
    )
