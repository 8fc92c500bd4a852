"""How a board looks, and a move phase by phase: the move, the fall, each run and each cascade."""

from collections.abc import Iterable, Sequence
from string import ascii_uppercase

from puzzlewidgets.core import Cell, Look, Scene, Spot
from puzzlewidgets.core.text import EMPTY, place
from puzzlewidgets.core.words import plural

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

LETTERS = "".join(LOOKS)

Slot = tuple[int, int]  # (column, level); level 0 is the floor


def still(stacks: Sequence[str], rows: int, ids: Sequence[str] = ()) -> Scene:
    """`ids` name the blocks column by column, from the floor up. By default their slots do."""
    slots = _filled(stacks)
    ids = ids or [f"{column}.{level}" for column, level in slots]
    cells = (
        Cell(id_, _spot((column, level), rows), LOOKS[stacks[column][level]])
        for id_, (column, level) in zip(ids, slots, strict=True)
    )
    return Scene((rows, len(stacks)), tuple(cells))


def captioned(
    stacks: Sequence[str], rows: int, phases: Iterable[tuple[str, Sequence[str], Sequence[Slot]]]
) -> list[Scene]:
    """A scene for each phase of a move that is made on `stacks`."""
    ids = [cell.id for cell in still(stacks, rows).cells]
    frames = []
    cascade = 0
    for kind, after, slots in phases:
        at = dict(zip(_filled(stacks), ids, strict=True))
        caption = "Blocks fall."  # which keeps their order, and so their ids
        if kind == "move":
            source, target = slots
            traded = {source: target, target: source}
            at = {traded.get(slot, slot): id_ for slot, id_ in at.items()}
            caption = _describe(stacks, rows, source, target)
        elif kind == "match":
            names = " and ".join(sorted({LOOKS[after[c][level]].name for c, level in slots}))
            caption = f"{len(slots)} {names} blocks line up."
            if cascade:
                caption = f"Cascade {cascade}: {caption}"
            cascade += 1
        elif kind == "clear":
            at = {slot: at[slot] for slot in _filled(after)}
            left = f"{plural(len(at), 'block')} left." if at else "The board is empty."
            caption = f"They clear. {left}"
        stacks = after
        ids = [at[slot] for slot in sorted(at)]
        marked = [_spot(slot, rows) for slot in slots if slot in at]
        scene = still(stacks, rows, ids).captioned(caption)
        frames.append(scene.marked(marked, "move" if kind == "move" else "clear"))
    return frames


def _describe(stacks: Sequence[str], rows: int, source: Slot, target: Slot) -> str:
    (column, level), (to_column, to_level) = source, target
    mover = f"{LOOKS[stacks[column][level]].name.capitalize()} at {place(_spot(source, rows))}"
    side = "left" if to_column < column else "right"
    if to_level >= len(stacks[to_column]):
        return f"{mover} slides {side}."
    where = "above it" if to_column == column else f"on its {side}"
    return f"{mover} swaps with {LOOKS[stacks[to_column][to_level]].name} {where}."


def _filled(stacks: Sequence[str]) -> list[Slot]:
    return [(c, i) for c, stack in enumerate(stacks) for i, x in enumerate(stack) if x != EMPTY]


def _spot(slot: Slot, rows: int) -> Spot:
    return rows - 1 - slot[1], slot[0]
