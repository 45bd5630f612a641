"""Open a file that may be gzipped, and say why if it cannot be read."""

import gzip
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedIOBase
from pathlib import Path

from revdict.errors import FileError

MAX_BYTES = 250_000_000  # once unpacked

_GZIP = b"\x1f\x8b"


@contextmanager
def opened(path: Path) -> Iterator[tuple[BufferedIOBase, BufferedIOBase]]:
    """The contents, and the file beneath them, whose position shows the progress."""
    try:
        with path.open("rb") as file:
            yield gzip.GzipFile(fileobj=file) if file.peek(2).startswith(_GZIP) else file, file
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise FileError(f"{path} is truncated or damaged: get it again") from error
    except OSError as error:
        raise FileError(f"cannot read {path}: {error.strerror}") from error


def read_bytes(path: Path) -> bytes:
    with opened(path) as (contents, _):
        check_size(path, path.stat().st_size)
        data = contents.read(MAX_BYTES + 1)
    check_size(path, len(data))
    return data


def check_size(path: Path, size: int) -> None:
    if size > MAX_BYTES:
        raise FileError(f"{path} is over the limit of {MAX_BYTES // 10**6} MB")
