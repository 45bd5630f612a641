"""A glossary's entries, and the rules by which a row becomes one or is skipped."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from revdict.lexicon.letters import MAX_LETTERS
from revdict.query.cleaning import TERMINAL_CODE
from revdict.text import entry_text, letters

MAX_TERM, MAX_DEFINITION = 200, 50_000  # characters

# A long definition says what the thing is first, and the rest would blur its vector.
_EMBEDDED_WORDS = 50
_CONTROL = re.compile(rf"{TERMINAL_CODE.pattern}|[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e]")
_POS = {
    "noun": "n noun nouns name propernoun propn nn np nounphrase substantive",
    "verb": "v vb vt vi vtr verb verbs transitiveverb intransitiveverb phrasalverb verbphrase",
    "adjective": "a adj adjective adjectives jj",
    "adverb": "r adv adverb adverbs",
}
_POS_BY_NAME = {name: pos for pos, names in _POS.items() for name in names.split()}


class Entry(NamedTuple):
    term: str
    definition: str
    pos: str = ""  # as the file gave it
    labels: str = ""  # one a line
    examples: str = ""  # one a line

    @property
    def part_of_speech(self) -> str:
        names = (
            letters(self.pos),
            *re.findall(r"[a-z]{2,}|^[nva](?=[.,]| [mf(])", self.pos.lower()),
        )
        return next((_POS_BY_NAME[x] for x in names if x in _POS_BY_NAME), "other")

    @property
    def text(self) -> str:
        """What the encoder reads."""
        opening = " ".join(self.definition.split(maxsplit=_EMBEDDED_WORDS)[:_EMBEDDED_WORDS])
        return entry_text([self.term], opening[: 12 * _EMBEDDED_WORDS])


@dataclass
class Skips:
    counts: Counter[str] = field(default_factory=Counter)  # by reason
    firsts: dict[str, str] = field(default_factory=dict)  # where each reason first applied

    def add(self, reason: str, place: str) -> None:
        self.counts[reason] += 1
        self.firsts.setdefault(reason, place)


def one_line(text: str) -> str:
    return " ".join(_CONTROL.sub(" ", unicodedata.normalize("NFC", text)).split())


def fault(entry: Entry) -> str | None:
    """Why an entry cannot be searched."""
    if not entry.term or not entry.definition:
        return f"no {'definition' if entry.term else 'term'}"
    if len(entry.term) > MAX_TERM or len(spelt := letters(entry.term)) > MAX_LETTERS:
        return f"a term of over {MAX_LETTERS} letters"
    if len(entry.definition) > MAX_DEFINITION:
        return f"a definition of over {MAX_DEFINITION:,} characters"
    return None if spelt else "a term with no letter or digit"
