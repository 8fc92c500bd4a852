"""Where the project's notebooks and data are: in a checkout, or packed inside a wheel."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent

IN_CHECKOUT = not (_PACKAGE / "bundled").is_dir()
ROOT = _PACKAGE.parent if IN_CHECKOUT else _PACKAGE / "bundled"
