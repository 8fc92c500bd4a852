"""IPython extensions that a site's notebooks load as they start, before puzzlewidgets is imported.

Each is a top-level module there, so none may import another, or anything of ours.
"""
