"""How a kernel runs: compiled by numba, with its machine code kept on disk."""
