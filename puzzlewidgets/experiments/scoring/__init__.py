"""From the files that come back to a table of scores: find, read, replay and score each log."""
