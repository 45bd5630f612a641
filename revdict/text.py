"""How spellings are compared, and how prose becomes terms. Building and searching share it."""

import re
import zlib
from collections.abc import Sequence
from functools import lru_cache

import Stemmer
from anyascii import anyascii

_NOT_A_LETTER = re.compile(r"[^a-z0-9]")
_TOKEN = re.compile(r"[a-z0-9]+")

TERM_COUNT = 1 << 16

FUNCTION_WORDS = frozenset(
    """a about an and any are as at be been being by can do does for from has have how i in into
    is it its of on one or s so some someone something such t that the their them there they this
    to was were what when where which who whom with you your""".split()
)


def letters(spelling: str) -> str:
    """A spelling as a crossword holds it: no case, accents, spaces or punctuation."""
    return _NOT_A_LETTER.sub("", anyascii(spelling).lower())


def printable(text: str) -> str:
    """`text` with anything that a terminal would act on replaced by a space."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(anyascii(text).lower())


@lru_cache(maxsize=1 << 16)
def stem(token: str) -> str:
    # A stemmer must not be shared between threads, and is cheap to make.
    return str(Stemmer.Stemmer("english", 0).stemWord(token))


def term(token: str) -> int:
    """A token's stem, hashed, so that stored term lists need no vocabulary. 0 ends a list."""
    return zlib.crc32(stem(token).encode()) % (TERM_COUNT - 1) + 1


def terms(text: str) -> list[int]:
    return [term(token) for token in tokens(text)]


def entry_text(spellings: Sequence[str], definition: str) -> str:
    """An entry as the encoder reads it."""
    return f"{', '.join(spellings[:4])}: {definition}"
