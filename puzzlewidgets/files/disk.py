"""Care with the disk: whole files or none, and a limit on their size."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

SIZE_LIMIT = 100_000_000  # bytes; about half a million puzzles


def named(path: object, what: str = "path") -> Path:
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"{what} must be a name on disk, but it is a {type(path).__name__}.")
    return Path(path).expanduser()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch file that takes the place of `path` only if the block ends well."""
    path = path.resolve()  # write through a link, not over it
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{secrets.token_hex(6)}{path.suffix}")
    try:
        yield scratch
        with scratch.open("r+b") as file:
            os.fsync(file.fileno())
        if path.is_file():
            shutil.copymode(path, scratch)
        scratch.replace(path)
    except OSError as error:
        if error.filename not in (None, str(scratch)):
            raise  # it names another file, such as a PDF's key
        raise type(error)(error.errno, f"Could not save: {error.strerror}", str(path)) from None
    finally:
        scratch.unlink(missing_ok=True)


def check_size(size: int, what: str = "The file", limit: int | None = None) -> None:
    limit = limit or SIZE_LIMIT
    if size > limit:
        raise ValueError(
            f"{what} is {size / 1e6:,.0f} MB, past the limit of {limit / 1e6:,.0f} MB. "
            "Split the table into several files."
        )
