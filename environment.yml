# Binder builds this. Its default Python is too old, hence the pin.
name: puzzlewidgets
channels:
  - conda-forge
dependencies:
  - python=3.12
  - pip
  - pip:
      - .[app]
