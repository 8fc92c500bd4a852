"""The guided generator's seeds keep their puzzles, however its kernel is compiled."""

import subprocess
import sys

import pytest

from puzzlewidgets import match3

# One setting for each road to the guided generator, with the puzzles of seeds 0, 1 and 2.
PINS = {
    "many blocks": (
        {"blocks": 36, "colors": 5, "size": (10, 10), "min_moves": 4},
        [
            "P........./B.B......./B.P......./G.P......./G.G......./P.RRY...../G.RYR...../B.PGY...../GRGRY.G.G./BBPGG.G.GG",
            ".G......../.R......../.R......../.G..Y...../.R.BY...../.PRBR...../.RPRR...../.GYBY.B.../.GPGYRB..Y/.RGRRBYY.Y",
            "......BB../......BB../......GP../......YP../....G.GR../....P.GRB./....P.PGP./....Y.GRR./..P.YGYPP./..YYPYYGB.",
        ],
    ),
    "many moves": (
        {"blocks": 14, "colors": 3, "min_moves": 7},
        [
            "......../....G.../....R.../....G.../....B.../..R.G.../..B.R.../BRR.BRG.",
            "......../......../......../B....R../B....R../G....G../B.G.BR../B.R.BB..",
            "......../......../......../...BG.../...RG.../...BB.../..BRR.../R.GRR.G.",
        ],
    ),
    "vertical swaps": (
        {"blocks": 18, "colors": 3, "vertical": True, "min_moves": 3},
        [
            "......../......../......../.G..G.../.B.RG.../GG.RB.../BG.BG.../BR.BG.B. vertical=true",
            "......../......B./.....BR./...R.BR./...B.RG./...R.GR./...R.BB./...B.GR. vertical=true",
            "......../......../....R.../....RR../....BGR./....BBG./....GGB./.RR.RBBR vertical=true",
        ],
    ),
    "longer runs": (
        {"blocks": 20, "colors": 3, "run": 4, "min_moves": 3},
        [
            "......../..G...../..B...../..G...../.GB.G.../GBG.B.../BGR.GG../RRR.GG.. run=4",
            ".B....../.R....../.B....../.B....../.B.RR.../.R.GG.../.GRGR.../.BBBRBR. run=4",
            "......../......../......BG/......BG/.....BGB/.....BBG/...R.BBG/.R.RRRBG run=4",
        ],
    ),
    "a full grid": (
        {"blocks": 24, "colors": 4, "size": (5, 5), "min_moves": 3},
        [
            "RRG.R/BGYYR/YBGBB/BGGBR/BGRRG",
            ".RYBR/BGYGR/BRBRB/GBYGR/BGRGR",
            "YB.BG/YRGBB/RYYGB/YBRBY/BRBBY",
        ],
    ),
}


@pytest.mark.parametrize("name", PINS)
def test_a_seed_keeps_its_puzzle(name):
    settings, puzzles = PINS[name]
    assert [str(match3.generate(seed=seed, **settings)) for seed in range(3)] == puzzles


@pytest.mark.slow
def test_seeds_do_not_depend_on_the_optimiser(tmp_path, uncompiled):
    # From a cache, numba would load code that was made at another level.
    orders = [settings | {"seed": seed} for settings, _ in PINS.values() for seed in range(20)]
    code = "from puzzlewidgets import match3\nmatch3.GAME.warm_up()\n"
    code += f"for x in {orders}: print(match3.generate(**x))"
    environment = uncompiled | {"NUMBA_OPT": "0"}
    unoptimised = subprocess.check_output(
        [sys.executable, "-W", "ignore", "-c", code], cwd=tmp_path, env=environment, text=True
    )
    assert unoptimised.splitlines() == [str(match3.generate(**order)) for order in orders]
