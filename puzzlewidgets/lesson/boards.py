"""The boards that answers are tried on: some by the seed, and some that catch known slips."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from puzzlewidgets import match3
from puzzlewidgets.core import Budget, Position
from puzzlewidgets.core.state_graph import StateGraph, distances, explore
from puzzlewidgets.core.steps import Heuristic
from puzzlewidgets.match3.rules import settle

Seed = int | str | None

SMALL = 120  # positions in the graph of a board that a student's search is tried on
KNOWN = (".RR/.BB/.BR", "RR.R", ".B./.B./.R./BRR", "R...R...R", "..B./R.R./B.RB", "RR./BRB")
# Wins that are sooner than they look: a color that clears as two runs or one long one, swaps that
# help two colors at once, and cascades that clear many blocks.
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
# With this decoy, A* first reaches a board of every shortest line the long way round.
DETOUR = "R.../B.B./RBR.", "R.../BB../RRB."
# These two decoys end a line that is one move too long. They lure an A* that gives h extra
# weight, or that returns a win before its turn. For that, h must say 0 at the decoys.
LURE = "B..../B...B/R.RBR", "...../.BB.B/RRB.R", "...../.BB../RRBRB"


class Example(NamedTuple):
    board: Position
    graph: StateGraph
    far: dict[Position, int]  # the fewest moves that win from each position that can be won


@lru_cache(maxsize=4)
def cases(seed: Seed) -> list[Example]:
    """Small boards with their whole graphs. Without a seed, the lesson's own come first."""
    rng, won, lost = chance(seed), list[Example](), list[Example]()
    while len(won) < 3 or not lost:
        case = _case(_random(rng, 2, pick(rng, 6, 7), 3), SMALL)
        if 10 < len(case.graph) < SMALL and case.far.get(case.board) != 1:
            (won if case.board in case.far else lost).append(case)
    drawn = [*won[:3], lost[0]]
    return [*_known(), *drawn] if seed is None else [*drawn, *_known()]


@lru_cache(maxsize=1)
def _known() -> list[Example]:
    return [_case(match3.parse(text), 100 * SMALL) for text in KNOWN]


@lru_cache(maxsize=4)
def varied(seed: Seed) -> dict[Position, int]:
    """Thousands of boards of many sizes and their fewest moves, the simplest first."""
    rng, fewest = chance(seed), dict[Position, int]()
    for case in cases(seed):
        fewest |= {board: moves for board, moves in case.far.items() if moves}
    traps = map(match3.parse, TRAPS)
    while len(fewest) < VARIED:
        colors = pick(rng, 1, 4)
        blocks, columns = 3 * colors + pick(rng, 0, 5), pick(rng, 3, 12 - colors)
        board = next(traps, None) or _random(rng, colors, blocks, columns)
        line = match3.solve(board, max_moves=4 + 4 // colors, time_limit=None).positions
        fewest |= {at: left for left, at in enumerate(reversed(line)) if left}
    return dict(sorted(fewest.items(), key=lambda item: (item[1], len(str(item[0])))))


@lru_cache(maxsize=1)
def quick_wins() -> dict[Position, int]:
    """Boards that are won sooner than they look, and their fewest moves. The smallest first."""
    lines = sorted(QUICK_WINS.read_text(encoding="ascii").splitlines(), key=len)
    return {match3.parse(text): int(moves) for moves, text in map(str.split, lines)}


def guided(seed: Seed) -> Iterator[tuple[Example, Heuristic]]:
    """Boards with safe heuristics that mislead: the moves to a win, or to a decoy if nearer.

    No move lowers one by more than 1, so an A* that expands each board only once is right too.
    """
    rng = chance(seed)
    for case in cases(seed) * 2:
        decoy = list(case.graph)[pick(rng, 1, len(case.graph)) - 1]
        yield case, _misleading(case, [decoy], least=1)
    for texts, least in (DETOUR, 1), (LURE, 0):
        board, *decoys = map(match3.parse, texts)
        case = _case(board, 100 * SMALL)
        yield case, _misleading(case, decoys, least)


def _misleading(case: Example, decoys: Iterable[Position], least: int) -> Heuristic:
    """The moves to a win or a decoy, but at least `least` for a board that is not won."""
    far, lost = distances(case.graph, decoys), len(case.graph)
    guesses = {
        board: 0 if board.solved else max(far.get(board, lost), least) for board in case.graph
    }
    return guesses.__getitem__


def lost_boards(seed: Seed) -> list[Position]:
    """The boards of the cases from which nothing wins."""
    return [board for case in cases(seed) for board in case.graph if board not in case.far]


def chance(seed: Seed) -> Random:
    return Random(f"lesson {seed}")


def pick(rng: Random, low: int, high: int) -> int:
    return low + int(rng.random() * (high - low + 1))  # only random() is the same in every Python


def _random(rng: Random, colors: int, blocks: int, columns: int) -> match3.Board:
    """Blocks dropped anywhere, three or more of each color, unless some clear as they land."""
    letters = [*"RBGY"[:colors] * 3, *("RBGY"[pick(rng, 1, colors) - 1] for _ in range(blocks))]
    stacks = [""] * columns
    for letter in sorted(letters[:blocks], key=lambda _: rng.random()):
        stacks[pick(rng, 1, columns) - 1] += letter
    settled = settle(tuple(stacks))
    return match3.Board(settled, max(*map(len, settled), 1))


def _case(board: Position, most: int) -> Example:
    graph = explore(board, most, Budget(time_limit=None))
    return Example(board, graph, distances(graph))
