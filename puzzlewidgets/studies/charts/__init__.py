"""Charts of a puzzle table, and of one puzzle's graph of positions."""
