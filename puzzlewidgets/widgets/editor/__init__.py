"""The editor, for a puzzle of one's own. The player and the explorer both open it."""
