"""How a kernel runs: as plain Python at once, and as machine code when numba has compiled it.

jit.py               what a kernel is written with
runner.py            chooses between the two ways, and starts the compiler
native.py            turns the same source into numba's functions
numba_internals.py   keeps the machine code on disk
webassembly.py       calls the machine code that a site brings to a browser
signature.py         reads the types of a kernel's arguments, for both
delays.py            counts the time that all this costs, so that time limits can leave it out
"""
