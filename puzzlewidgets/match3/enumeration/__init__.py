"""The census: every board of a size, solved in one search backwards from the empty board."""
