"""The boards that answers are tried on: some by the seed, and some that catch known slips."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from puzzlewidgets import match3
from puzzlewidgets.core import Budget, Position
from puzzlewidgets.core.game import warm_up
from puzzlewidgets.core.state_graph import StateGraph, distances, explore
from puzzlewidgets.core.steps import Heuristic
from puzzlewidgets.match3.rules import settle

Seed = int | str | None

SMALL = 120  # positions in the graph of a board that a student's search is tried on
KNOWN = (".RR/.BB/.BR", "RR.R", ".B./.B./.R./BRR", "R...R...R", "..B./R.R./B.RB", "RR./BRB")
# Boards that need fewer moves than they seem to: a color that clears as two runs or one long one,
# swaps that help two colors at once, and cascades that clear many blocks.
TRAPS = (
    ".R.../RR.RR",
    "RR.R..RR.R",
    ".B.BRBRR",
    ".B../.B../.R../RBB./BRBB",
    "....R/....G/..G.B/.GB.G/GBRRG",
    "..GG./..GB./..BR./..RR./..RGG/.RGRB",
    "....G./....PR/....PB/...YYB/...RRY/...GPB/..OOGO",
    "....G../....Y../....BY./..Y.BR./..G.YR./..G.BYY/..YGBGG/..GYYRY",
    "...Y.P../...G.BY./...G.BP./...R.YY./...R.BY./...YRPBB/...GPBYP/..YGYYPP",
)
# About 600 more such boards: tall, wide, with many cascades, or with one color in several runs.
# They are too rare to leave to a seed. scripts/quick_wins.py writes a line for each, with its
# fewest moves and then its text.
QUICK_WINS = Path(__file__).with_name("quick_wins.txt")
VARIED = 3_000
# A decoy is a board that a heuristic takes for a win. With this one, every shortest solution passes
# through a board that A* first reaches by a longer way.
DETOUR = "R.../B.B./RBR.", "R.../BB../RRB."
# These two decoys end a solution that is one move too long. They mislead an A* that gives h extra
# weight, or that returns a win before its turn. For that, h must say 0 at the decoys.
LURE = "B..../B...B/R.RBR", "...../.BB.B/RRB.R", "...../.BB../RRBRB"


class Example(NamedTuple):
    board: Position
    graph: StateGraph
    to_win: dict[Position, int]  # the fewest moves that win from each position that can be won


@lru_cache(maxsize=4)
def examples(seed: Seed) -> list[Example]:
    """Small boards with their whole graphs. Without a seed, the lesson's own come first."""
    rng = chance(seed)
    won: list[Example] = []
    lost: list[Example] = []
    while len(won) < 3 or not lost:
        example = _example(_random(rng, 2, pick(rng, 6, 7), 3), SMALL)
        if not 10 < len(example.graph) < SMALL:
            continue
        if example.board not in example.to_win:
            lost.append(example)
        elif example.to_win[example.board] != 1:
            won.append(example)
    drawn = [*won[:3], lost[0]]
    return [*_known(), *drawn] if seed is None else [*drawn, *_known()]


@lru_cache(maxsize=1)
def _known() -> list[Example]:
    return [_example(match3.parse(text), 100 * SMALL) for text in KNOWN]


@lru_cache(maxsize=4)
def varied(seed: Seed) -> dict[Position, int]:
    """Thousands of boards of many sizes and their fewest moves, the simplest first."""
    rng = chance(seed)
    fewest: dict[Position, int] = {}
    for example in examples(seed):
        fewest |= {board: moves for board, moves in example.to_win.items() if moves}
    traps = map(match3.parse, TRAPS)
    warm_up(match3.GAME, progress=True)
    while len(fewest) < VARIED:
        colors = pick(rng, 1, 4)
        blocks = 3 * colors + pick(rng, 0, 5)
        columns = pick(rng, 3, 12 - colors)
        board = next(traps, None)
        if board is None:
            board = _random(rng, colors, blocks, columns)
        positions = match3.solve(board, max_moves=4 + 4 // colors, time_limit=None).positions
        fewest |= {at: left for left, at in enumerate(reversed(positions)) if left}
    return dict(sorted(fewest.items(), key=lambda item: (item[1], len(str(item[0])))))


@lru_cache(maxsize=1)
def quick_wins() -> dict[Position, int]:
    """Boards that need fewer moves than they seem to, with their fewest moves, smallest first."""
    lines = sorted(QUICK_WINS.read_text(encoding="ascii").splitlines(), key=len)
    return {match3.parse(text): int(moves) for moves, text in map(str.split, lines)}


def guided(seed: Seed) -> Iterator[tuple[Example, Heuristic]]:
    """Boards with safe heuristics that mislead: the moves to a win, or to a decoy if nearer.

    No move lowers one by more than 1, so an A* that expands each board only once is right too.
    """
    rng = chance(seed)
    for example in examples(seed) * 2:
        decoy = list(example.graph)[pick(rng, 0, len(example.graph) - 1)]
        yield example, _misleading(example, [decoy], least=1)
    for texts, least in (DETOUR, 1), (LURE, 0):
        board, *decoys = map(match3.parse, texts)
        example = _example(board, 100 * SMALL)
        yield example, _misleading(example, decoys, least)


def _misleading(example: Example, decoys: Iterable[Position], least: int) -> Heuristic:
    """The moves to a win or a decoy, but at least `least` for a board that is not won."""
    to_goal = distances(example.graph, decoys)
    lost = len(example.graph)  # more than any number of moves
    guesses = {
        board: 0 if board.solved else max(to_goal.get(board, lost), least)
        for board in example.graph
    }
    return guesses.__getitem__


def lost_boards(seed: Seed) -> list[Position]:
    """The boards of the examples from which nothing wins."""
    boards = []
    for example in examples(seed):
        boards += [board for board in example.graph if board not in example.to_win]
    return boards


def chance(seed: Seed) -> Random:
    return Random(f"lesson {seed}")


def pick(rng: Random, low: int, high: int) -> int:
    return low + int(rng.random() * (high - low + 1))  # only random() is the same in every Python


def _random(rng: Random, colors: int, blocks: int, columns: int) -> match3.Board:
    """Blocks dropped anywhere, three or more of each color, unless some clear as they land."""
    used = "RBGY"[:colors]
    letters = list(used * 3)
    letters += [used[pick(rng, 0, colors - 1)] for _ in range(blocks)]
    stacks = [""] * columns
    for letter in sorted(letters[:blocks], key=lambda _: rng.random()):
        stacks[pick(rng, 0, columns - 1)] += letter
    settled = settle(tuple(stacks))
    tallest = max(len(stack) for stack in settled)
    return match3.Board(settled, max(tallest, 1))


def _example(board: Position, most: int) -> Example:
    graph = explore(board, most, Budget(time_limit=None))
    return Example(board, graph, distances(graph))
