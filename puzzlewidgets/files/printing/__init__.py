"""Print sheets: puzzles and their answers as a PDF."""
