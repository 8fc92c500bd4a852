"""Model-written lower bounds. Each unsafe one is a natural idea that overshoots on a rare board."""

import math
from itertools import pairwise


def columns_of(board, color):
    """A column for each block of the color, from the left."""
    return [c for c, stack in enumerate(board.stacks) for block in stack if block == color]


def colors_of(board):
    return set("".join(board.stacks))


def blocks_of(board):
    return len("".join(board.stacks))


def per_color(rule):
    """The bound that is the largest of `rule(columns)` over the colors."""
    return lambda board: max(rule(columns_of(board, color)) for color in colors_of(board))


def span(columns):
    return columns[-1] - columns[0]


def gaps(columns):
    return [right - left for left, right in pairwise(columns)]


def nearest(columns):
    """For each block, how far the nearest other one is."""
    between = [math.inf, *gaps(columns), math.inf]
    return list(map(min, between, between[1:]))


three_blocks = per_color(lambda columns: span(columns) - 2 if len(columns) == 3 else 0)


def or_else(guess):
    """A guess that is added to the lesson's own bound, so that it is never useless."""
    return lambda board: max(three_blocks(board), guess(board))


def in_threes(columns):
    if len(columns) % 3:
        return 0
    return max(span(columns[i : i + 3]) - 2 for i in range(0, len(columns), 3))


def levels_apart(board):
    """It forgets that a block falls any distance at once."""
    best = 0
    for color in colors_of(board):
        levels = [i for stack in board.stacks for i, block in enumerate(stack) if block == color]
        best = max(best, (max(levels) - min(levels)) // 5)
    return best


def half_the_travel(board):
    spans = [columns_of(board, color) for color in colors_of(board)]
    return math.ceil(sum(max(0, span(x) - 2) for x in spans if len(x) == 3) / 2)


def one_move_ahead(board):
    return 1 if any(board.play(move).solved for move in board.moves()) else 2


UNSAFE = {
    "three columns are three blocks": per_color(lambda x: span(x) - 2 if len(set(x)) == 3 else 0),
    "three columns, halved": per_color(lambda x: (span(x) - 2) // 2 if len(set(x)) == 3 else 0),
    "two columns must meet": or_else(per_color(lambda x: span(x) - 2 if len(set(x)) == 2 else 0)),
    "four columns": or_else(per_color(lambda x: span(x) - 3 if len(set(x)) == 4 else 0)),
    "five columns": or_else(per_color(lambda x: span(x) - 4 if len(set(x)) == 5 else 0)),
    "a color is one run": per_color(lambda x: span(x) - len(x) + 1),
    "six blocks are one run": or_else(per_color(lambda x: span(x) - 5 if len(x) == 6 else 0)),
    "nine blocks are one run": or_else(per_color(lambda x: span(x) - 8 if len(x) == 9 else 0)),
    "the widest gap closes": or_else(per_color(lambda x: max(gaps(x)) // 6)),
    "blocks clear in threes from the left": per_color(in_threes),
    "four blocks fit three columns": per_color(lambda x: span(x) - 2 if len(x) <= 4 else 0),
    "five blocks fit four columns": or_else(per_color(lambda x: span(x) - 3 if len(x) == 5 else 0)),
    "seven blocks never clear": or_else(per_color(lambda x: math.inf if len(x) == 7 else 0)),
    "eleven blocks need two moves": or_else(per_color(lambda x: 2 * (len(x) == 11))),
    "a move clears 20 blocks at most": or_else(lambda board: math.ceil(blocks_of(board) / 20)),
    "a move clears 30 blocks at most": or_else(lambda board: math.ceil(blocks_of(board) / 30)),
    "a move clears six colors at most": or_else(lambda board: math.ceil(len(colors_of(board)) / 6)),
    "a tall column takes long": or_else(lambda board: max(map(len, board.stacks)) // 6),
    "a wide heap takes long": or_else(lambda board: sum(map(bool, board.stacks)) // 6),
    "a wide grid takes long": or_else(lambda board: len(board.stacks) // 8),
    "a tall grid takes long": or_else(lambda board: board.rows // 8),
    "levels apart": or_else(levels_apart),
    "a mixed column takes long": or_else(lambda board: max(len(set(x)) for x in board.stacks) // 3),
    "separate heaps must meet": or_else(
        lambda board: len("".join(x[:1] or " " for x in board.stacks).split()) - 1
    ),
}
SAFE = {
    "three blocks": three_blocks,
    "under six blocks are one run": per_color(lambda x: span(x) - len(x) + 1 if len(x) < 6 else 0),
    "each block needs a neighbor": per_color(lambda x: max(nearest(x)) - 1),
    "the leftmost three must meet": per_color(lambda x: x[2] - x[0] - 2),
    "half the travel": half_the_travel,
    "one move ahead": one_move_ahead,
}
