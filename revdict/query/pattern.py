"""Spelling patterns in OneLook's syntax, matched against every form at once."""

import re
import string
from collections import Counter
from dataclasses import dataclass
from typing import NoReturn

import numpy as np
from anyascii import anyascii

from revdict.bundle import Array
from revdict.errors import QueryError
from revdict.lexicon.letters import MAX_LETTERS, Letters

MAX_PATTERN = 200
MAX_PARTS = 10

_ANY = frozenset(string.ascii_lowercase + string.digits)
_VOWELS = frozenset("aeiouy")
_CLASSES = {"?": _ANY, "@": _VOWELS, "#": frozenset(string.ascii_lowercase) - _VOWELS}
_UNCOUNTED = " -'."
# Letters after a last hyphen are excluded. A hyphen with a wildcard after it is only a hyphen.
_LETTER_SETS = re.compile(r"(?:\+[a-z0-9]*)?-[a-z0-9]*(?:\+[a-z0-9]*)? *$|\+[a-z0-9]* *$")


@dataclass(frozen=True)
class _Part:
    places: tuple[frozenset[str], ...]  # the letters that may stand in each place
    gaps: frozenset[int]  # how many places come before each `*`
    alphabet: frozenset[str]
    tiles: str = ""  # an anagram's known letters

    def passing(self, letters: Letters) -> Array:
        size = len(self.places)
        passes = np.zeros(len(letters), bool)
        if size > MAX_LETTERS:
            return passes
        forms = letters.between(size, MAX_LETTERS if self.gaps else size)
        # Shift-and: bit n of a form's state says that its letters so far can fill n places.
        # The cost is one pass over the letters, however many `*`s there are.
        kind = np.min_scalar_type(1 << size)
        advances, stays = np.zeros((2, 256), kind)
        gaps = sum(1 << n for n in self.gaps)
        for letter in self.alphabet:
            advances[ord(letter)] = sum(
                2 << n for n, fits in enumerate(self.places) if letter in fits
            )
            stays[ord(letter)] = gaps
        states = np.ones(forms.stop - forms.start, kind)
        for column in letters.columns(forms):
            live = states[: len(column)]
            staying = gaps if self.alphabet == _ANY else stays.take(column)
            live[:] = (live + live) & advances.take(column) | live & staying
        passes[forms] = states >> size
        for tile, count in Counter(self.tiles).items():
            held = sum((column == ord(tile)).view(np.uint8) for column in letters.columns(forms))
            passes[forms] &= held >= count
        return passes


class Pattern:
    def __init__(self, text: str) -> None:
        """Raises QueryError, naming the position, if `text` is malformed."""
        if len(text) > MAX_PATTERN or text.count(",") >= MAX_PARTS:
            raise QueryError(
                f"a pattern can have at most {MAX_PATTERN} characters and {MAX_PARTS} parts"
            )
        self._text = text
        self._parts = []
        start = 0
        for part in text.split(","):
            self._parts.append(self._parse(part, start))
            start += len(part) + 1

    def passing(self, letters: Letters) -> Array:
        passes: Array = np.logical_and.reduce([part.passing(letters) for part in self._parts])
        return passes

    def _parse(self, text: str, start: int) -> _Part:
        # Letter by letter, so that a position in the plain text maps back to what was typed.
        typed = [
            (plain, start + at)
            for at, char in enumerate(text)
            for plain in (anyascii(char).lower() if char.isalpha() or char in "’–" else char)
        ]
        plain = "".join(char for char, _ in typed)
        alphabet, end = _ANY, len(plain)
        if sets := _LETTER_SETS.search(plain):
            end = sets.start()
            for found in re.finditer(r"([-+])([a-z0-9]*)", sets[0]):
                sign, chosen = found.groups()
                if not chosen:
                    self._fail(typed[end + found.start()][1], f"letters must follow {sign!r}")
                alphabet = alphabet & set(chosen) if sign == "+" else alphabet - set(chosen)

        is_anagram = plain.lstrip().startswith("//")
        places: list[frozenset[str]] = []
        gaps, tiles = set(), ""
        for char, at in typed[plain.index("//") + 2 if is_anagram else 0 : end]:
            if char in _ANY:
                places.append(_ANY if is_anagram else frozenset(char))
                tiles += char * is_anagram
            elif is_anagram and char in "*#@":
                self._fail(at, "an anagram takes only letters and '?'")
            elif char in _CLASSES:
                places.append(_CLASSES[char])
            elif char == "*":
                gaps.add(len(places))
            elif char not in _UNCOUNTED:
                self._fail(at, f"{char!r} is not a letter or a wildcard")
        if not places and not gaps:
            self._fail(
                typed[end][1] if sets else start + len(text), "a letter or wildcard is missing"
            )
        return _Part(tuple(places), frozenset(gaps), alphabet, tiles)

    def _fail(self, at: int, problem: str) -> NoReturn:
        raise QueryError(f"the pattern {self._text!r} is malformed at position {at + 1}: {problem}")
