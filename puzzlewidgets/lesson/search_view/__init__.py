"""The search view: a search is recorded step by step, and the browser draws any moment of it."""
