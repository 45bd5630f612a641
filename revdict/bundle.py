"""A bundle: the folder of trained parts and the manifest that vouches for them."""

import hashlib
import json
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import xxhash
from numpy.typing import NDArray

from revdict.errors import BundleError

FORMAT = 2
MANIFEST = "manifest.json"
SHIPPED = Path(__file__).parent / "data"

Array = NDArray[Any]


def checksum(path: Path) -> str:
    """XXH3, which is quick enough to check every file each time it is opened."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, xxhash.xxh3_64).hexdigest()


def combined_checksum(checksums: Mapping[str, str]) -> str:
    return xxhash.xxh3_64_hexdigest(json.dumps(checksums, sort_keys=True).encode())


def load_arrays(folder: Path) -> dict[str, Array]:
    """A part's `.npy` files by name, memory-mapped and read-only."""
    # Plain arrays index faster than the memmap subclass.
    return {path.stem: np.asarray(np.load(path, mmap_mode="r")) for path in folder.glob("*.npy")}


def save_arrays(folder: Path, arrays: Mapping[str, Array]) -> None:
    for name, array in arrays.items():
        np.save(folder / f"{name}.npy", np.ascontiguousarray(array), allow_pickle=False)


class Bundle:
    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        """Open `folder`, or else the one that REVDICT_DATA names, or else the shipped bundle."""
        self.folder = Path(folder or os.environ.get("REVDICT_DATA") or SHIPPED).expanduser()
        try:
            manifest = json.loads((self.folder / MANIFEST).read_bytes())
            if manifest["format"] > FORMAT:
                raise BundleError(
                    f"the bundle in {self.folder} has format {manifest['format']}, newer than "
                    f"this revdict reads ({FORMAT}): upgrade revdict"
                )
            self.version: str = manifest["version"]
            self.sources: list[dict[str, str]] = manifest["sources"]
            parts = manifest["parts"].items()
            self._files = {name: dict(part["files"]) for name, part in parts}
            self._inputs = {name: dict(part["inputs"]) for name, part in parts}
        except OSError as error:
            raise self._error(f"cannot be opened ({MANIFEST}: {error.strerror})") from error
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise self._error(f"is damaged ({MANIFEST} is not a manifest)") from error

    def __iter__(self) -> Iterator[str]:
        """The names of its parts."""
        return iter(self._files)

    def fingerprint(self, part: str) -> str:
        """Changes when the part does."""
        return combined_checksum(self._files.get(part, {}))

    def part(self, name: str) -> Path:
        """The folder of one part, once it is known to be whole and to match the other parts."""
        if name not in self._files:
            raise self._error(f"has no {name} part")
        for other, expected in self._inputs[name].items():
            if self.fingerprint(other) != expected:
                raise self._error(f"is stale (its {name} was built from another {other})")
        for file, expected in self._files[name].items():
            try:
                if checksum(self.folder / name / file) != expected:
                    raise self._error(f"is damaged ({name}/{file} is truncated or altered)")
            except OSError as error:
                raise self._error(f"is damaged ({name}/{file}: {error.strerror})") from error
        return self.folder / name

    def _error(self, problem: str) -> BundleError:
        remedy = (
            "reinstall revdict"
            if self.folder == SHIPPED
            else "check --data and REVDICT_DATA, or rebuild it with `revdict-train build`"
        )
        return BundleError(f"the bundle in {self.folder} {problem}: {remedy}")
