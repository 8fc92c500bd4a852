"""Select the BlockGrid campaign: generate many puzzles, and keep those that fit the plan."""

from itertools import count, cycle, islice

from tqdm import tqdm

import puzzlewidgets as pw
from puzzlewidgets import blockgrid
from puzzlewidgets.blockgrid.campaign import LENGTH
from puzzlewidgets.core import Stopped

# For each chapter: its numbers of winning first moves, and the numbers of pieces that it rotates.
PLAN = [
    (range(10, 999), (3, 3, 4)),
    (range(6, 10), (3, 4, 5)),
    (range(4, 6), (3, 4, 5)),
    (range(3, 4), (4, 5, 6)),
    (range(2, 3), (5, 6, 7)),
    (range(1, 2), (6, 7, 8, 9)),
]
# Positions that grading a puzzle may take, which keeps hints instant. It is counted, not timed, so
# that the selection is the same on any machine.
MOST_EFFORT = 20_000
MOST_BUILDS = 200_000  # for one puzzle


def blockgrid_campaign():
    seeds, seen, puzzles = count(), set(), []
    with tqdm(total=len(PLAN) * LENGTH, unit=" puzzles") as bar:
        for winning, lengths in PLAN:
            for number, pieces in zip(range(LENGTH), cycle(lengths)):
                shapes = "straight" if number % 7 == 0 else "all"
                puzzles.append(fitting(winning, pieces, shapes, seeds, seen))
                bar.update()
    table = pw.tabulate(puzzles).sort_values(
        ["winning_first_moves", "random_win_chance", "puzzle"], ascending=False, ignore_index=True
    )
    table = table.assign(chapter=table.index // LENGTH + 1, number=table.index % LENGTH + 1)
    return table.assign(id=[f"chapter{row.chapter}-{row.number:02}" for row in table.itertuples()])


def fitting(winning, pieces, shapes, seeds, seen):
    for seed in islice(seeds, MOST_BUILDS):
        puzzle = blockgrid.GAME.sample(pieces=pieces, shapes=shapes, seed=seed)
        try:
            moves = blockgrid.winning_moves(puzzle, progress=give_up)
        except Stopped:
            continue
        if len(moves) in winning and (key := blockgrid.GAME.canonical(puzzle)) not in seen:
            seen.add(key)
            return puzzle
    raise ValueError(f"No build of {pieces} pieces had winning first moves in {winning}.")


def give_up(expanded):
    if expanded > MOST_EFFORT:
        raise Stopped
