"""Model-written meanings: a definition, a description and some clues for one sense of a word."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from revdict.best.index import unpack_signs
from revdict.bundle import Array
from revdict.errors import FileError
from revdict.grammar import PARTS_OF_SPEECH, WRITTEN
from revdict.lexicon.letters import MAX_LETTERS
from revdict.text import letters
from revdict_train.lexicon.labels import labels
from revdict_train.overlap import near_duplicates
from revdict_train.queries import Query, rows
from revdict_train.sources import Entry, Lemma

_POS = dict(zip("nvarx", PARTS_OF_SPEECH, strict=True))
# A meaning that is no nearer than this to any sense of its word is a sense that the dictionaries
# lack. Two people of one name are easily confused, so a name must be nearer. Chosen by reading
# samples of pairs.
_SAME_SENSE, _SAME_BEARER = 0.22, 0.48
_SAME_MEANING = 0.7  # the cosine between two written definitions


@dataclass(frozen=True, slots=True)
class Meaning:
    word: str
    pos: str
    definition: str
    description: str  # may be empty, as the definition may be once it is held out
    clues: tuple[str, ...]

    def queries(self) -> list[Query]:
        texts = filter(None, (self.definition, self.description))
        return [
            Query(text, (self.word,), self.pos, WRITTEN, clues=() if number else self.clues)
            for number, text in enumerate(texts)
        ]


def read(folder: Path, unseen: Sequence[str]) -> list[Meaning]:
    """The meanings, less each text that is close to one of `unseen`."""
    found = []
    for path in sorted((folder / "meanings/written").glob("*.tsv")):
        for word, pos, definition, description, clues in rows(path, 5):
            if pos not in _POS or not 0 < len(letters(word)) <= MAX_LETTERS:
                raise FileError(f"{path}: {word!r} needs letters, and n, v, a, r or x after it")
            listed = tuple(clue.strip() for clue in clues.split(";") if letters(clue))
            found.append(Meaning(word, _POS[pos], definition, description, listed))
    texts = [text for x in found for text in (x.definition, x.description, *x.clues)]
    barred = {texts[number] for number in np.flatnonzero(near_duplicates(texts, unseen))}
    return [
        replace(
            x,
            definition=x.definition * (x.definition not in barred),
            description=x.description * (x.description not in barred),
            clues=tuple(clue for clue in x.clues if clue not in barred),
        )
        for x in dict.fromkeys(found)
    ]


def new_entries(
    meanings: Sequence[Meaning], vectors: Array, entries: Sequence[Entry], signs: Array
) -> list[Entry]:
    """The meanings that `entries` lack, judged by their `vectors` and the entries' `signs`."""
    senses = defaultdict(list)
    for row, entry in enumerate(entries):
        for lemma in entry.lemmas:
            senses[letters(lemma.spelling)].append((row, entry, lemma.spelling))
    added: defaultdict[tuple[str, str], list[Array]] = defaultdict(list)
    new = []
    for meaning, vector in zip(meanings, vectors, strict=True):
        word = letters(meaning.word)
        is_name = not meaning.word.islower() and meaning.pos == "noun"
        alike = [
            row
            for row, entry, spelling in senses[word]
            if (entry.pos == meaning.pos or "other" in (entry.pos, meaning.pos))
            and not (is_name and spelling.islower())
        ]
        least = _SAME_BEARER if is_name else _SAME_SENSE
        if (
            (unpack_signs(signs[alike]) @ vector).max(initial=-1) < least
            and all(other @ vector < _SAME_MEANING for other in added[word, meaning.pos])
            # A harmless sense would bring a slur into results from which it is hidden.
            and not any("offensive" in labels(entry, x) for _, entry, x in senses[word])
        ):
            added[word, meaning.pos].append(vector)
            new.append(Entry(WRITTEN, meaning.pos, meaning.definition, (Lemma(meaning.word),)))
    return new
