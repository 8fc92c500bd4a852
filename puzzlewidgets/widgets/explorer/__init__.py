"""The explorer: sliders for a game's parameters, beside the puzzle that they give."""
