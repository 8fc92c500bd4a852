"""Run every kernel, compiled so that undefined arithmetic ends the process with a traceback.

numba tells the optimiser that signed `+`, `-` and `*` never overflow, and that no shift is as long
as its word. Code that breaks either promise may give any answer. Run this with an empty cache.
"""

import faulthandler

from llvmlite import ir
from numba.core import cgutils


def trap_if(builder, condition):
    trap = builder.module.declare_intrinsic("llvm.trap", fnty=ir.FunctionType(ir.VoidType(), []))
    with cgutils.if_unlikely(builder, condition):
        builder.call(trap, [])


def trap_overflow(operation):
    unchecked = getattr(ir.IRBuilder, operation)
    with_overflow = getattr(ir.IRBuilder, f"s{operation}_with_overflow")

    def checked(builder, left, right, name="", flags=()):
        if "nsw" in flags:  # "no signed wrap"
            trap_if(builder, builder.extract_value(with_overflow(builder, left, right), 1))
        return unchecked(builder, left, right, name, flags)

    setattr(ir.IRBuilder, operation, checked)


def trap_long_shift(operation):
    unchecked = getattr(ir.IRBuilder, operation)

    def checked(builder, word, places, name="", flags=()):
        if not isinstance(places, ir.Constant):
            trap_if(builder, builder.icmp_unsigned(">=", places, word.type(word.type.width)))
        return unchecked(builder, word, places, name, flags)

    setattr(ir.IRBuilder, operation, checked)


def run_every_kernel():
    from puzzlewidgets import blockgrid, kanoodle, match3
    from puzzlewidgets.cli import _compile_every_kernel

    _compile_every_kernel()  # in this process, which has the traps
    for seed in range(6):
        for settings in (
            {"blocks": 12, "colors": 3, "min_moves": 4},
            {"blocks": 18, "colors": 5, "size": (6, 20), "min_moves": 7},
            {"blocks": 45, "colors": 6, "size": (10, 10), "min_moves": 5},
            {"blocks": 16, "colors": 2, "vertical": True, "run": 4, "min_moves": 3},
        ):
            match3.solve(match3.generate(seed=seed, **settings), max_moves=7)
        match3.grade(match3.generate(seed=seed))
        kanoodle.solve(kanoodle.generate(seed=seed))
        kanoodle.solve(kanoodle.generate(seed=seed, outline="pyramid"))
        blockgrid.grade(blockgrid.generate(seed=seed))
        blockgrid.grade(blockgrid.generate(seed=seed, size=(10, 10), goal="place"))
    row = "....R." + "RR." * 8  # its key fills a word to the last bit
    match3.solve(match3.parse(f"{row}/{row}"), max_moves=12, time_limit=1)
    match3.census(blocks=7, colors=2, size=(3, 4))


if __name__ == "__main__":
    faulthandler.enable()
    for operation in ("add", "sub", "mul"):
        trap_overflow(operation)
    for operation in ("shl", "ashr", "lshr"):
        trap_long_shift(operation)
    run_every_kernel()
