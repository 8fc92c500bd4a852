"""How a board looks, and a move phase by phase: the move, the fall, each run and each cascade."""

from string import ascii_uppercase

from puzzlewidgets.core import Cell, Look, Scene
from puzzlewidgets.core.text import EMPTY, place
from puzzlewidgets.core.words import plural
from puzzlewidgets.match3.rules import Board, Move, Slot, block, runs

_NAMED = {
    "R": ("red", "●"),
    "B": ("blue", "■"),
    "G": ("green", "▲"),
    "Y": ("yellow", "★"),
    "P": ("purple", "◆"),
    "O": ("orange", "✚"),
    "C": ("cyan", "▼"),
    "M": ("magenta", "○"),
    "W": ("white", "□"),
    "K": ("black", "△"),
    "L": ("lime", "◇"),
    "N": ("brown", "☆"),
}
_SPARE = ("grey", "teal", "pink", "olive", "navy", "sand", "wine")
_OTHERS = [letter for letter in ascii_uppercase if letter not in _NAMED]

# In the order that generated boards use them. A letter with no natural hue is its own symbol.
LOOKS = {letter: Look(hue, symbol, hue) for letter, (hue, symbol) in _NAMED.items()} | {
    letter: Look(_SPARE[i % len(_SPARE)], letter, letter) for i, letter in enumerate(_OTHERS)
}

Blocks = dict[Slot, tuple[str, str]]  # the id and letter in each slot


def scene_of(board: Board) -> Scene:
    return _scene(board, _blocks(board))


def frames_of(board: Board, move: Move) -> list[Scene]:
    level = board.rows - 1 - move.row
    source, target = (move.column, level), (move.column + move.step, level)
    blocks = {
        {source: target, target: source}.get(slot, slot): found
        for slot, found in _blocks(board).items()
    }
    moved = [board.spot(slot) for slot in (source, target) if slot in blocks]
    frames = [_scene(board, blocks, _describe(board, move)).marked(moved, "move")]
    cascade = 0
    while True:
        if (fallen := _fall(blocks)) != blocks:
            blocks = fallen
            frames.append(_scene(board, blocks, "Blocks fall."))
        matched = runs(_stacks(board, blocks))
        if not matched:
            return frames
        names = " and ".join(sorted({LOOKS[blocks[slot][1]].name for slot in matched}))
        caption = f"{len(matched)} {names} blocks line up."
        scene = _scene(board, blocks, f"Cascade {cascade}: {caption}" if cascade else caption)
        frames.append(scene.marked(map(board.spot, matched), "clear"))
        blocks = {slot: found for slot, found in blocks.items() if slot not in matched}
        left = f"{plural(len(blocks), 'block')} left." if blocks else "The board is empty."
        frames.append(_scene(board, blocks, f"They clear. {left}"))
        cascade += 1


def _describe(board: Board, move: Move) -> str:
    level = board.rows - 1 - move.row
    name = LOOKS[block(board.stacks, move.column, level)].name.capitalize()
    mover = f"{name} at {place((move.row, move.column))}"
    other = block(board.stacks, move.column + move.step, level)
    if other == EMPTY:
        return f"{mover} slides {move.direction}."
    return f"{mover} swaps with {LOOKS[other].name} on its {move.direction}."


def _blocks(board: Board) -> Blocks:
    return {
        (column, level): (f"{column}.{level}", letter)
        for column, stack in enumerate(board.stacks)
        for level, letter in enumerate(stack)
    }


def _fall(blocks: Blocks) -> Blocks:
    heights: dict[int, int] = {}
    fallen = {}
    for (column, _), found in sorted(blocks.items()):
        heights[column] = heights.get(column, -1) + 1
        fallen[column, heights[column]] = found
    return fallen


def _stacks(board: Board, blocks: Blocks) -> list[str]:
    stacks = [""] * len(board.stacks)
    for (column, _), (_, letter) in sorted(blocks.items()):
        stacks[column] += letter
    return stacks


def _scene(board: Board, blocks: Blocks, caption: str = "") -> Scene:
    cells = (Cell(id_, board.spot(slot), LOOKS[letter]) for slot, (id_, letter) in blocks.items())
    return Scene(board.size, tuple(cells), caption=caption)
