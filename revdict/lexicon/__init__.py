"""The lexicon: numbers in memory-mapped arrays, text in SQLite.

An *entry* is one definition. A *word* is all the headwords with the same crossword letters, and a
*sense* joins a word to an entry. A *form* is anything that can be an answer: a word, or one of its
inflections. Words are numbered among the forms, so a word's id is also a form's.
"""

import re
import sqlite3
import threading
import weakref
from enum import IntEnum
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from revdict import text
from revdict.bundle import Array, load_arrays
from revdict.grammar import GLOSSARY, LABELS, PARTS_OF_SPEECH, SHAPES, SOURCES
from revdict.lexicon.letters import Letters
from revdict.lexicon.sounds import Sounds
from revdict.ragged import Ragged

DATABASE = "lexicon.sqlite"
SCHEMA = Path(__file__).with_name("schema.sql")
ZIPF_STEPS = 25  # stored steps in one unit of Zipf frequency
NO_CATEGORY = 255

# The bits of `sense_flags`.
FLAGS = {name: 1 << bit for bit, name in enumerate(("name", "phrase", *LABELS))}

SHAPE_POS = np.array([PARTS_OF_SPEECH.index(pos) for pos, _ in SHAPES], np.uint8)


class Standing(IntEnum):
    """How sure it is that a token is spelt as meant."""

    SEEN = 0  # only in a frequency list, which has common misspellings too
    PRONOUNCED = 1  # in CMUdict, which has many names
    LISTED = 2  # in a headword, an inflection or a definition


class Lexicon:
    def __init__(self, folder: Path) -> None:
        self.arrays = arrays = load_arrays(folder)
        self.letters = Letters(arrays)
        self.sounds = Sounds(arrays)

        self.form_word = arrays["form_word"]
        self.form_shape = arrays["form_shape"]  # in SHAPES; 0 for a word
        self.form_zipf = arrays["form_zipf"]
        self.form_alphabetical = arrays["form_alphabetical"]  # its place from A to Z
        self.word_senses = Ragged(arrays["word_sense_count"])
        self.word_inflections = Ragged(arrays["word_inflection_count"])
        self.inflection_form = arrays["inflection_form"]

        self.sense_entry = arrays["sense_entry"]
        self.sense_pos = arrays["sense_pos"]
        self.sense_rank = arrays["sense_rank"]  # 1 for the commonest; 0 when unknown
        self.sense_count = arrays["sense_count"]  # uses in SemCor
        self.sense_place = arrays["sense_place"]  # among the entry's headwords
        self.sense_zipf = arrays["sense_zipf"]
        self.sense_flags = arrays["sense_flags"]

        self.entry_source = arrays["entry_source"]
        self.entry_category = arrays["entry_category"]
        self.entry_offset = arrays["entry_offset"]  # in WordNet 3.0; 0 for other sources

        # Only a lexicon that glossaries were merged into has these two. Their sources follow ours.
        self.glossaries = tuple(map(str, arrays.get("glossary_name", ())))
        floors = arrays.get("glossary_zipf", ())
        self._source_zipf = np.array([*(0 for _ in SOURCES), *floors], np.uint8)

        uri = f"{(folder / DATABASE).resolve().as_uri()}?immutable=1"
        self._database = sqlite3.connect(uri, uri=True, check_same_thread=False)
        weakref.finalize(self, self._database.close)
        self._listed: dict[int, list[str]] = {}
        self._lock = threading.Lock()

    @cached_property
    def sense_word(self) -> Array:
        return self.word_senses.owners()

    @cached_property
    def inoffensive(self) -> Array:
        """Which senses are shown by default."""
        shown: Array = self.sense_flags & FLAGS["offensive"] == 0
        return shown

    @cached_property
    def antonymous_words(self) -> Array:
        """Pairs of words, shaped (2, pairs), that are opposites in some sense."""
        return self.sense_word.take(self.arrays["relation_antonym"])

    def forms(self, spelling: str) -> range:
        return self.letters.find(text.letters(spelling))

    def senses(self, form: int) -> list[int]:
        """A form's senses, commonest first. An inflection has those of one part of speech."""
        shape = self.form_shape[form]
        senses = self.word_senses[self.form_word[form]]
        return [sense for sense in senses if not shape or self.sense_pos[sense] == SHAPE_POS[shape]]

    def senses_of(self, spelling: str) -> list[int]:
        return [sense for form in self.forms(spelling) for sense in self.senses(form)]

    def named(self, phrase: str) -> str:
        """The word that `phrase` consists of, but for an article or "to"; "" if it is no word."""
        options = (re.sub(r"(?i)^(?:an?|the|to) ", "", phrase), phrase)
        return next((option for option in options if self.forms(option)), "")

    def inflections(self, word: int) -> list[int]:
        return [int(self.inflection_form[item]) for item in self.word_inflections[word]]

    def family(self, spelling: str) -> list[int]:
        """The words that `spelling` is a form of, and all their inflections."""
        words = [int(self.form_word[form]) for form in self.forms(spelling)]
        return words + [form for word in words for form in self.inflections(word)]

    def related(self, relation: str, items: Array, backwards: bool = False) -> Array:
        """Follow pointers: between senses for antonym and derived, otherwise between entries."""
        sources, targets = self.arrays[f"relation_{relation}"][:: -1 if backwards else 1]
        found: Array = targets[np.isin(sources, items, kind="sort")]
        return found

    def members(self, entries: Array) -> Array:
        """The senses that these entries define, entry by entry, in each one's own order."""
        if not len(entries):
            return np.zeros(0, np.intp)
        senses = np.flatnonzero(np.isin(self.sense_entry, entries, kind="sort"))
        ordered: Array = senses[np.lexsort((self.sense_place[senses], self.sense_entry[senses]))]
        return ordered

    def headword(self, sense: int) -> str:
        return str(self._ask("SELECT spelling FROM senses WHERE id = ?", int(sense))[0][0])

    def spelling(self, form: int, sense: int) -> str:
        if not self.form_shape[form]:
            return self.headword(sense)
        return str(self._ask("SELECT spelling FROM inflected_forms WHERE id = ?", int(form))[0][0])

    def gloss(self, sense: int) -> tuple[str, tuple[str, ...]]:
        """A sense's definition and examples."""
        entry = int(self.sense_entry[sense])
        [(definition, examples)] = self._ask(
            "SELECT definition, examples FROM entries WHERE id = ?", entry
        )
        return definition, tuple(examples.splitlines())

    def definitions(self) -> list[str]:
        """Every entry's."""
        return [text for (text,) in self._ask("SELECT definition FROM entries ORDER BY id")]

    def source(self, sense: int) -> str:
        sources = (*SOURCES, *(GLOSSARY + name for name in self.glossaries))
        return str(sources[self.entry_source[self.sense_entry[sense]]])

    def least_zipf(self, senses: Array) -> Array:
        """How common each sense counts as in a ranking, however rare: 0 unless a user added it."""
        return self._source_zipf.take(self.entry_source.take(self.sense_entry.take(senses)))

    def labels(self, sense: int) -> tuple[str, ...]:
        entry = int(self.sense_entry[sense])
        if self.entry_source[entry] >= len(SOURCES):
            rows = self._ask("SELECT labels FROM added_labels WHERE entry = ?", entry)
            return tuple(label for (labels,) in rows for label in labels.splitlines())
        flags = int(self.sense_flags[sense])
        return tuple(label for label in LABELS if flags & FLAGS[label])

    def token(self, token: str) -> tuple[float, Standing]:
        """A lower-case token's Zipf frequency and standing."""
        sql = "SELECT zipf, standing FROM vocabulary WHERE length = ? AND token = ?"
        [(zipf, standing)] = self._ask(sql, len(token), token) or [(0, Standing.SEEN)]
        return zipf / ZIPF_STEPS, Standing(standing)

    def listed_tokens(self, length: int) -> list[str]:
        if length not in self._listed:
            sql = "SELECT token FROM vocabulary WHERE length = ? AND standing = ?"
            self._listed[length] = [x for (x,) in self._ask(sql, length, int(Standing.LISTED))]
        return self._listed[length]

    def _ask(self, sql: str, *values: int | str) -> list[Any]:
        with self._lock:
            return self._database.execute(sql, values).fetchall()
