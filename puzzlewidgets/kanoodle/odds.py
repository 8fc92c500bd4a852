"""How random play fares on a case, worked out from its solutions.

Random play wins only by laying the pieces of one solution, in some order. So the positions that
matter are each solution's subsets of pieces. A subset is a number, with a bit for each unused
piece. In the arrays below, a row is a subset and a column is a solution.
"""

from functools import cache
from math import fsum

import numpy as np
from numpy.typing import NDArray

from puzzlewidgets.core import Budget
from puzzlewidgets.core.random_play import RandomPlay
from puzzlewidgets.kanoodle.kernel import Cover

AT_ONCE = 2**16  # positions; more would not fit the processor's cache
POSITION_BYTES = 64


def odds(cover: Cover, text: str, solutions: list[str], budget: Budget) -> RandomPlay:
    """`text` is the start's, and `solutions` are the texts of all its full cases."""
    legal = cover.fitting(*cover.taken_in(text))
    cells = cover.cells[legal]
    if not solutions:
        return RandomPlay(len(cells), 0, 0.0)
    unused = [letter for letter in cover.letters if letter not in text]
    piece_bits = np.array([1 << cover.letters.index(letter) for letter in unused], np.uint16)
    same_piece = piece_bits[:, None] == cover.pieces[legal]
    laid = _cells_of_pieces(cover, solutions, unused)
    winning = sum(len(set(places)) for places in laid.tolist())

    chances: list[float] = []
    batch = max(1, AT_ONCE >> len(unused))
    for first in range(0, len(solutions), batch):
        some = laid[:, first : first + batch]
        budget.spend()
        budget.reserve(POSITION_BYTES * some.shape[1] * 2 ** len(unused))
        chances += _chances(_legal_counts(some, cells, same_piece), len(unused)).tolist()
    return RandomPlay(len(cells), winning, fsum(chances))


def _cells_of_pieces(cover: Cover, solutions: list[str], unused: list[str]) -> NDArray:
    """For each unused piece and each solution, the bits of the cells that the piece lies on."""
    texts = np.frombuffer("".join(solutions).encode(), np.uint8).reshape(len(solutions), -1)
    letters = np.frombuffer("".join(unused).encode(), np.uint8)
    lies_on = texts[:, cover.offsets] == letters[:, None, None]
    cell_bits = np.uint64(1) << np.arange(len(cover.offsets), dtype=np.uint64)
    return lies_on @ cell_bits


def _legal_counts(laid: NDArray, cells: NDArray, same_piece: NDArray) -> NDArray:
    """How many of the start's moves are still legal, once a subset of a solution is laid."""
    pieces, solutions = laid.shape
    # For each solution and move, the largest subset that leaves room for the move.
    room = np.zeros((solutions, len(cells)), np.uint16)
    for piece in range(pieces):
        apart = (laid[piece, :, None] & cells == 0) & ~same_piece[piece]
        room |= apart.astype(np.uint16) << piece
    places = room.astype(np.intp) * solutions + np.arange(solutions)[:, None]
    counts = np.bincount(places.ravel(), minlength=solutions << pieces).astype(np.int32)
    # A move that is legal with a piece laid is also legal without it.
    for piece in range(pieces):
        halves = counts.reshape(-1, 2, solutions << piece)
        halves[:, 0] += halves[:, 1]
    return counts.reshape(-1, solutions)


def _chances(legal: NDArray, pieces: int) -> NDArray:
    """For each solution, the chance that random play ends in it."""
    # The chance of reaching a subset, and then making one particular move.
    onward = np.zeros(legal.shape)
    onward[0] = 1 / legal[0]
    for subsets, earlier in _layers(pieces):
        reached = onward[earlier].sum(axis=0)
        onward[subsets] = reached / np.maximum(legal[subsets], 1)  # a full case has no move
    return onward[-1]


@cache
def _layers(pieces: int) -> list[tuple[NDArray, NDArray]]:
    """The subsets of one piece, of two and so on. Each comes with those that have a piece less."""
    bits = [1 << piece for piece in range(pieces)]
    layers = []
    for size in range(1, pieces + 1):
        subsets = [subset for subset in range(1 << pieces) if subset.bit_count() == size]
        earlier = [[subset - bit for bit in bits if subset & bit] for subset in subsets]
        layers.append((np.array(subsets, np.intp), np.array(earlier, np.intp).T))
    return layers
