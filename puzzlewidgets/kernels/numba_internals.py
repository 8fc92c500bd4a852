"""Compile a kernel, and keep its machine code between runs.

Only this file uses numba's private parts, so pyproject.toml allows only the versions of numba that
it has been tested with.

numba's own cache misses in three ways. It reads only a folder that it can write to, and only code
made for this very processor, so it cannot use what Binder or a classroom install built. It
watches only the kernel's file, so it would keep code that an older version of this folder
made. And it trusts its files, so a damaged one would raise an error, or crash the process, in every
later run.
"""

import atexit
import hashlib
import io
import os
import platform
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from numba import config, njit
from numba.core import caching

_X86 = platform.machine().lower() in ("x86_64", "amd64")
# The environment in which numba makes code for any processor of this kind.
PORTABLE = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": "+popcnt" if _X86 else "+neon"}
_SOURCES = Path(__file__), Path(__file__).with_name("native.py")
_COMPILER = hashlib.sha256(b"".join(path.read_bytes() for path in _SOURCES)).hexdigest()
_CHECKSUM_BYTES = hashlib.sha256().digest_size


def numba_kernel(function: Callable[..., Any], *, inline: bool, cached: bool = True) -> Any:
    # Kernels allocate nothing: Python hands them their arrays, so memory limits stay exact. They
    # can therefore do without reference counting (_nrt), which costs more than a small function.
    kernel = njit(forceinline=inline, nogil=True, _nrt=False, error_model="numpy")(function)
    if cached:
        kernel._cache = _Cache(function)
    return kernel


def is_in_cache(kernel: Any, signature: tuple[Any, ...]) -> bool:
    """It is much quicker to ask this than to try loading, which first sets all of numba up."""
    return kernel._cache.holds(signature, kernel.targetctx.codegen())


class _CheckedFiles(caching.IndexDataCacheFile):
    """Files that end in a checksum. A damaged one counts as missing, and so is written anew."""

    @contextmanager
    def _open_for_write(self, path: str) -> Iterator[io.BytesIO]:
        buffer = io.BytesIO()
        yield buffer
        content = buffer.getvalue()
        with super()._open_for_write(path) as file:
            file.write(content)
            file.write(hashlib.sha256(content).digest())  # pickle ignores what follows its data

    def _load_index(self) -> dict[Any, str]:
        if not _is_intact(self._index_path):
            return {}
        return super()._load_index()

    def _load_data(self, name: str) -> Any:
        if not _is_intact(self._data_path(name)):
            return None
        return super()._load_data(name)


def _is_intact(path: str) -> bool:
    try:
        stored = Path(path).read_bytes()
    except OSError:
        return False
    content, checksum = stored[:-_CHECKSUM_BYTES], stored[-_CHECKSUM_BYTES:]
    return hashlib.sha256(content).digest() == checksum


class _Own(caching.FunctionCache):
    """Code for this processor, in the first folder that numba can write to."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        stamp = self._impl.locator.get_source_stamp()
        self._cache_file = _CheckedFiles(self.cache_path, self._impl.filename_base, stamp)

    def _index_key(self, signature: Any, codegen: Any) -> tuple[Any, ...]:
        return (*super()._index_key(signature, codegen), _COMPILER)


class _BesideTheKernel(caching.InTreeCacheLocator):
    def ensure_cache_path(self) -> None:
        """It is only read."""


class _Installed(_Own):
    """Portable code that `puzzlewidgets compile` left in the install."""

    class _impl_class(caching.CompileResultCacheImpl):
        _locator_classes = (_BesideTheKernel,)

    def _index_key(self, signature: Any, codegen: Any) -> tuple[Any, ...]:
        _, (system, *_), *rest = super()._index_key(signature, codegen)
        return signature, (system, *PORTABLE.values()), *rest


class _Cache(caching.NullCache):
    """A cache that cannot be read or written costs a compile, and is never an error."""

    def __init__(self, function: Callable[..., Any]) -> None:
        try:
            self.own = _Own(function)
        except RuntimeError:  # numba found no folder that it can write to
            _use_temporary_folder()
            self.own = _Own(function)
        self.readable = [self.own]
        with suppress(RuntimeError):
            self.readable.append(_Installed(function))

    def holds(self, signature: Any, codegen: Any) -> bool:
        for cache in self.readable:
            with suppress(OSError):
                if cache._cache_file.load(cache._index_key(signature, codegen)):
                    return True
        return False

    def load_overload(self, signature: Any, context: Any) -> Any:
        for cache in self.readable:
            with suppress(OSError):
                if code := cache.load_overload(signature, context):
                    return code
        return None

    def save_overload(self, signature: Any, code: Any) -> None:
        with suppress(OSError):
            self.own.save_overload(signature, code)


def _use_temporary_folder() -> None:
    """The compiler's process needs some folder to hand its code over in."""
    folder = tempfile.mkdtemp(prefix="puzzlewidgets-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    os.environ["NUMBA_CACHE_DIR"] = folder
    config.reload_config()
