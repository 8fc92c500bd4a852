"""A campaign saved as a game: its page, and the log of a player's attempts."""
