"""What glossaries add to a lexicon and its index, gathered in one pass over their entries."""

import math
import re
import sqlite3
from array import array
from collections.abc import Sequence
from functools import cache

import numpy as np

from revdict.glossary.entries import Entry
from revdict.glossary.stored import Glossary
from revdict.grammar import LABELS, PARTS_OF_SPEECH
from revdict.lexicon import FLAGS, ZIPF_STEPS, Lexicon
from revdict.progress import Progress
from revdict.text import letters, term, tokens

# Someone who adds a few terms means to find them, however rare; a million terms cannot all be
# likely. So each glossary shares out one frequency. Chosen on benchmarks/jargon-tuning.tsv and the
# development sets.
_SHARED_ZIPF, _HIGHEST_ZIPF = 7.5, 4.5
# To the corrector a token counts as no commoner than this, or it would draw ordinary typos to it.
_HEAD_ZIPF, _GLOSS_ZIPF = 3 * ZIPF_STEPS, 2 * ZIPF_STEPS
_MOST_TERMS = 100
_OFFENSIVE = re.compile(r"\b(?:offensive|slur|vulgar)\b")


def least_zipf(glossary: Glossary) -> int:
    zipf = min(_SHARED_ZIPF - math.log10(glossary.entries), _HIGHEST_ZIPF)
    return round(max(zipf, 0) * ZIPF_STEPS)


class Additions:
    """Each list has an item for every added entry, which has one sense."""

    def __init__(
        self,
        lexicon: Lexicon,
        glossaries: Sequence[Glossary],
        database: sqlite3.Connection,
        progress: Progress,
    ) -> None:
        """The entries' text goes straight into `database`, a copy of the lexicon's."""
        self.spellings: list[str] = []
        self.letters: list[str] = []
        self.vocabulary: dict[str, int] = {}  # how common the corrector should think each token
        self._pos, self._flags = array("B"), array("H")
        self._terms = {name: (array("H"), array("B")) for name in ("head", "gloss")}
        self._term = cache(term)
        first, total = len(lexicon.entry_source), sum(x.entries for x in glossaries)
        database.execute("CREATE TABLE added_labels (entry INTEGER PRIMARY KEY, labels TEXT)")
        chunks = ((least_zipf(x), chunk) for x in glossaries for chunk in x.chunks())
        for zipf, chunk in chunks:
            progress("indexing", len(self), total)
            numbered = list(enumerate(chunk, first + len(self)))
            database.executemany(
                "INSERT INTO entries VALUES (?, ?, ?)",
                ((number, x.definition, x.examples) for number, x in numbered),
            )
            database.executemany(
                "INSERT INTO added_labels VALUES (?, ?)",
                ((number, x.labels) for number, x in numbered if x.labels),
            )
            for entry in chunk:
                self._add(entry, zipf)
        self.pos, self.flags = np.asarray(self._pos), np.asarray(self._flags)
        self.terms = {name: tuple(map(np.asarray, pair)) for name, pair in self._terms.items()}

    def __len__(self) -> int:
        return len(self.spellings)

    def _add(self, entry: Entry, zipf: int) -> None:
        self.spellings.append(entry.term)
        self.letters.append(letters(entry.term))
        self._pos.append(PARTS_OF_SPEECH.index(entry.part_of_speech))
        # A capital makes no name, since glossaries capitalise freely.
        flags = {"name": entry.pos == "name", "phrase": " " in entry.term}
        if entry.labels:
            flags |= {label: label in entry.labels for label in LABELS}
            flags["offensive"] = bool(_OFFENSIVE.search(entry.labels))
        self._flags.append(sum(FLAGS[name] for name in flags if flags[name]))
        texts = ("head", entry.term, _HEAD_ZIPF), ("gloss", entry.definition, _GLOSS_ZIPF)
        for name, text, highest in texts:
            words, its_zipf = tokens(text), min(zipf, highest)
            self.vocabulary |= {x: its_zipf for x in words if self.vocabulary.get(x, -1) < its_zipf}
            values, counts = self._terms[name]
            values.extend(map(self._term, words[:_MOST_TERMS]))
            counts.append(min(len(words), _MOST_TERMS))
