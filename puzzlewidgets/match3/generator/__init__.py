"""Puzzles to order. There are three generators, since each reaches boards that the last cannot.

    random boards   `match3/sample.py` drops blocks at random. These are the most varied puzzles,
                    but past about 16 blocks hardly any can be cleared in a few moves.
    random build    `random_build.py` plays random moves backwards from the empty board, so every
                    board can be cleared. Proving that no solution is shorter still takes a search,
                    which grows too slow past 30 blocks or 6 moves.
    guided build    `guided_build.py` takes back moves that raise the lower bound, so the proof
                    takes little or no search, even among 60 blocks.

`find_puzzle.py` tries them in that order. The third could serve every request, but a seed must keep
its puzzle from release to release, so the first two stay exactly as they are.
"""
