"""A cache of finished build stages, each named by a digest of everything that went into it."""

import shutil
import sys
from collections.abc import Callable
from pathlib import Path

import xxhash

from revdict.bundle import checksum


def digest(*inputs: object) -> str:
    """Files count by their contents, and anything else by its `repr`."""
    state = xxhash.xxh3_64()
    for value in inputs:
        state.update((checksum(value) if isinstance(value, Path) else repr(value)).encode() + b"\0")
    return state.hexdigest()


def checksums(folder: Path) -> dict[str, str]:
    """Of a part's files, as a manifest lists them."""
    return {path.name: checksum(path) for path in sorted(folder.iterdir())}


def stage(cache: Path, name: str, key: str, make: Callable[[Path], None]) -> Path:
    """The folder that `make` fills, made only if no earlier run finished it."""
    folder = cache / f"{name}-{key}"
    print(f"{name}: {'cached' if folder.exists() else 'building'}", file=sys.stderr)
    if not folder.exists():
        partial = folder.with_suffix(".partial")
        shutil.rmtree(partial, ignore_errors=True)
        partial.mkdir(parents=True)
        make(partial)
        partial.rename(folder)
    return folder
