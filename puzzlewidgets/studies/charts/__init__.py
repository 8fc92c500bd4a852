"""Charts of a puzzle table, and of one puzzle's graph of positions.

A chart of a table is one function: it makes `Facets`, calls seaborn on each panel, and returns
`facets.finish()`. docs/code.md lists the steps.
"""
