"""A feature: run people through puzzles, in a notebook or on a saved page, and score their logs."""
