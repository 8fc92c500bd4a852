"""Puzzle tables as .csv, .xlsx and .json files.

`load.py` takes a file through these stages, and `write.py` checks each new file by loading it:

    formats.py           picks a *_format.py, which turns the file into a RawTable: rows of cells
    typed_list.py        makes a table of a list of puzzles that has no header
    puzzlegen_batch.py   makes a table of puzzlegen's lists of blocks
    load.py              picks the exact reader for our own files, or else the tolerant one
    columns.py           has the steps that both readers take
    cells.py             reads one cell; `column_types.py` says how, if the file declares a type

To add a file format, see `formats.py`.
"""
