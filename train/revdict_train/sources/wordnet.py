"""WordNet 3.0, and the words that Open English WordNet adds to it, through nltk."""

import re
import warnings
from dataclasses import replace
from pathlib import Path
from typing import Any

import nltk
from nltk.corpus.reader.wordnet import WordNetCorpusReader

from revdict.text import letters
from revdict_train.sources import Entry, Lemma, MissingSourceError, Relation

PRINCETON = "wordnet"
OPEN_ENGLISH = "wordnet2021"

_POS = {"n": "noun", "v": "verb", "a": "adjective", "s": "adjective", "r": "adverb"}

# One direction of each pair of pointers: the lexicon looks the other up backwards.
_SYNSET_POINTERS = {
    "broader": ("hypernyms", "instance_hypernyms"),
    "part_of": ("part_holonyms", "member_holonyms", "substance_holonyms"),
    "similar": ("similar_tos",),
}
_LEMMA_POINTERS = {"antonym": "antonyms", "derived": "derivationally_related_forms"}
_POINTER = re.compile(r" ([0-9]{8}) ([nvasr]) [0-9a-f]{4}\b")


class _Reader(WordNetCorpusReader):  # type: ignore[misc]
    def map_wn(self, version: str = PRINCETON) -> None:
        """Skip the slow mapping to the multilingual wordnets, which are not used."""


def _root(corpus: str) -> Any:
    # nltk's downloader leaves some corpora zipped.
    for name in (f"corpora/{corpus}", f"corpora/{corpus}.zip/{corpus}/"):
        try:
            return nltk.data.find(name)
        except LookupError:
            continue
    raise MissingSourceError(
        f"nltk cannot find `{corpus}`: run `python -m nltk.downloader {PRINCETON} {OPEN_ENGLISH}`, "
        "or point NLTK_DATA at a copy of nltk_data that only its owner can write to"
    )


def files(corpus: str) -> list[Path]:
    root = _root(corpus)
    if isinstance(root, nltk.data.ZipFilePathPointer):
        return [Path(root.zipfile.filename)]
    return sorted(Path(root.path).iterdir())


def read() -> list[Entry]:
    return _read(PRINCETON)


def read_additions(known: list[Entry]) -> list[Entry]:
    """Open English WordNet's entries, cut down to the words that `known` lacks."""
    seen = {letters(lemma.spelling) for entry in known for lemma in entry.lemmas}
    additions = []
    for entry in _read(OPEN_ENGLISH):
        new = tuple(
            Lemma(x.spelling, x.rank) for x in entry.lemmas if letters(x.spelling) not in seen
        )
        if new:
            # Its offsets are not WordNet 3.0's, so it has no place in the graph.
            additions.append(replace(entry, source="oewn", lemmas=new, synset=None, relations=()))
    return additions


def read_exceptions() -> list[tuple[str, str, str]]:
    """Irregular inflections, as (lemma, part of speech, form)."""
    rows = []
    for name, pos in (("noun", "noun"), ("verb", "verb"), ("adj", "adjective")):
        with _root(PRINCETON).join(f"{name}.exc").open("utf-8") as lines:
            for form, *lemmas in map(str.split, lines):
                rows += [(_spelling(lemma), pos, _spelling(form)) for lemma in lemmas]
    return rows


def read_pointers() -> list[tuple[str, str]]:
    """Every pointer of every type, as two synsets. nltk has no method for some of the types."""
    pairs = []
    for name in ("noun", "verb", "adj", "adv"):
        with _root(PRINCETON).join(f"data.{name}").open("utf-8") as lines:
            for line in lines:
                if line[0].isdigit():
                    source = _identify(line[:8], line.split()[2])
                    pointers = _POINTER.findall(line.partition("|")[0])
                    pairs += [(source, _identify(*target)) for target in pointers]
    return pairs


def _read(corpus: str) -> list[Entry]:
    with warnings.catch_warnings(action="ignore"):
        reader = _Reader(_root(corpus), None)
        with reader.open("index.sense") as lines:
            usage = {key: (int(rank), int(count)) for key, _, rank, count in map(str.split, lines)}
        return [_entry(synset, usage) for synset in reader.all_synsets()]


def _entry(synset: Any, usage: dict[str, tuple[int, int]]) -> Entry:
    lemmas = synset.lemmas()
    relations = [
        Relation(kind, _identifier(target))
        for kind, pointers in _SYNSET_POINTERS.items()
        for pointer in pointers
        for target in sorted(getattr(synset, pointer)())
    ]
    relations += [
        Relation(kind, _identifier(to.synset()), (_spelling(lemma.name()), _spelling(to.name())))
        for kind, pointer in _LEMMA_POINTERS.items()
        for lemma in lemmas
        for to in getattr(lemma, pointer)()
    ]
    domains = synset.usage_domains() + synset.region_domains()
    return Entry(
        source="wordnet",
        pos=_POS[synset.pos()],
        definition=synset.definition().strip("; "),
        lemmas=tuple(Lemma(_spelling(x.name()), *usage.get(x.key(), (0, 0))) for x in lemmas),
        synset=_identifier(synset),
        category=synset.lexname(),
        examples=tuple(synset.examples()),
        domains=tuple(sorted(_spelling(domain.lemma_names()[0]) for domain in domains)),
        relations=tuple(relations),
    )


def _identifier(synset: Any) -> str:
    return _identify(f"{synset.offset():08d}", synset.pos())


def _identify(offset: str, pos: str) -> str:
    return f"{offset}-{pos.replace('s', 'a')}"


def _spelling(name: str) -> str:
    return name.replace("_", " ")
