"""All the sources, read once and cached."""

import pickle
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from revdict.text import letters
from revdict_train import sources
from revdict_train.sources import Entry, gcide, wiktionary, wordnet
from revdict_train.stages import digest, stage


@dataclass(frozen=True)
class Corpus:
    key: str  # changes when a source or its reader does
    entries: list[Entry]  # the lexicon's, in the order that the bundle stores them
    gcide: list[Entry]
    exceptions: list[tuple[str, str, str]]


def read(dictd: Path, cache: Path) -> Corpus:
    key = digest(
        *wordnet.files(wordnet.PRINCETON),
        *wordnet.files(wordnet.OPEN_ENGLISH),
        *wiktionary.files(dictd),
        *gcide.files(dictd),
        *sorted(Path(sources.__file__).parent.glob("*.py")),
        Path(__file__),
    )

    def make(folder: Path) -> None:
        entries = completed(wordnet.read() + wiktionary.read(dictd))
        corpus = Corpus(key, entries, gcide.read(dictd), wordnet.read_exceptions())
        (folder / "corpus.pickle").write_bytes(pickle.dumps(corpus))

    corpus: Corpus = pickle.loads(
        (stage(cache, "sources", key, make) / "corpus.pickle").read_bytes()
    )
    return corpus


def completed(entries: list[Entry]) -> list[Entry]:
    """WordNet's and Wiktionary's `entries`, as the lexicon holds them."""
    return _informative(entries + wordnet.read_additions(entries))


def _informative(entries: list[Entry]) -> list[Entry]:
    """Drop a gloss that only repeats its headword, unless the word has no other."""
    count = Counter(letters(lemma.spelling) for entry in entries for lemma in entry.lemmas)
    return [
        entry
        for entry in entries
        if (word := letters(entry.lemmas[0].spelling))
        and (entry.synset or word != letters(entry.definition) or count[word] == 1)
    ]
