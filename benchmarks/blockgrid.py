"""BlockGrid beside the unpruned rules: uv run python -m benchmarks.blockgrid"""

import random
import statistics

import puzzlewidgets as pw
from benchmarks.report import at_least, at_most, heading, note, timed
from puzzlewidgets import blockgrid
from puzzlewidgets.blockgrid import campaign


def builds(pieces, count):
    """Builds as they come, with none left out for being hard."""
    return [blockgrid.GAME.sample(pieces=pieces, seed=seed) for seed in range(count)]


def readable_winning_moves(puzzle):
    def search(move):
        return pw.readable_solve(puzzle.play(move), time_limit=None, memory_limit=None)

    return sum(search(move).status == "solved" for move in puzzle.moves())


def mid_game(count):
    """Boards from endless games on 8×8, each with a hand of three that can all be placed."""
    rng, empty, found = random.Random(0), blockgrid.parse("/".join(["." * 8] * 8)), []
    board, shapes = empty, [piece.name for piece in empty.spare_pieces()]
    while len(found) < count:
        puzzle = blockgrid.parse([str(board).split()[0], *rng.choices(shapes, k=3)], goal="place")
        if blockgrid.winning_moves(board := puzzle) and puzzle.blocks:
            found.append(puzzle)
        while moves := board.moves():  # play snugly, but not well enough to keep the board bare
            board = min(map(board.play, rng.choices(moves, k=8)), key=lambda x: len(x.blocks))
        board = empty if board.pieces else board
    return found


if __name__ == "__main__":
    heading("BlockGrid")
    note("compile, or load from the cache", f"{timed(blockgrid.GAME.warm_up)[0]:.1f} s")
    sample = builds(3, 100)
    ours, counts = timed(lambda: [blockgrid.grade(p).winning_first_moves for p in sample])
    note("grade three pieces, mean of 100", f"{ours / 100 * 1e3:.2f} ms")
    seconds, expected = timed(list, map(readable_winning_moves, sample))
    assert counts == expected
    at_least("against the unpruned readable search", seconds / ours, 1000)
    for pieces, target in (6, 5), (9, 200):
        runs = [timed(blockgrid.solve, puzzle) for puzzle in builds(pieces, 200)]
        assert all(result.status == "solved" for _, result in runs)
        times = [seconds * 1e3 for seconds, _ in runs]
        at_most(f"solve {pieces} pieces, median of 200", statistics.median(times), target, "ms")
        note(f"solve {pieces} pieces, worst", f"{max(times):,.0f} ms")
    seconds, faults = timed(lambda: pw.verify(pw.load(campaign.FILE)))
    assert not faults
    at_most("load, prove and grade the campaign", seconds, 10, "s")
    times = [timed(blockgrid.solve, puzzle)[0] * 1e3 for puzzle in mid_game(205)]
    at_most('fewest blocks, goal="place": median of 205', statistics.median(times), 50, "ms")
    note('fewest blocks, goal="place": worst', f"{max(times):,.1f} ms")
