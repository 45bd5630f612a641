"""Write the files that `revdict.best.index` reads."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from tqdm import tqdm

from revdict.best.index import pack_signs
from revdict.bundle import Array, save_arrays
from revdict.grammar import PARTS_OF_SPEECH
from revdict.lexicon import Lexicon
from revdict.text import TERM_COUNT, entry_text, terms
from revdict_train.queries import Query
from revdict_train.sources import Entry

_MAX_TERMS = np.iinfo(np.uint8).max


def row_texts(entries: Sequence[Entry], described: Sequence[Query]) -> list[str]:
    written = [entry_text(query.headwords[:1], query.text) for query in described]
    return [entry.text for entry in entries] + written


def write(
    lexicon: Lexicon,
    entries: Sequence[Entry],
    described: Sequence[Query],
    vectors: Array,
    folder: Path,
) -> None:
    """`vectors` are the stock vectors of `row_texts`."""
    vectors = vectors - vectors[: len(entries)].mean(0)
    meant = [
        _nearest_sense(lexicon, query, vectors, row)
        for row, query in enumerate(tqdm(described, "descriptions", unit="row"), len(entries))
    ]
    senses = np.concatenate([np.arange(len(lexicon.sense_entry)), meant]).astype(np.int32)
    rows = np.concatenate([lexicon.sense_entry, np.arange(len(entries), len(vectors))]).astype(
        np.int32
    )
    order = np.argsort(senses, kind="stable")
    links = np.bincount(lexicon.sense_word[senses], minlength=len(lexicon.letters))

    heads = [" ".join(lemma.spelling for lemma in entry.lemmas) for entry in entries]
    heads += [query.headwords[0] for query in described]
    glosses = [entry.definition for entry in entries] + [query.text for query in described]
    arrays = {
        "signs": pack_signs(vectors),
        "link_sense": senses[order],
        "link_row": rows[order],
        "word_link_count": links.astype(np.uint16),
    }
    for name, texts in (("head", heads), ("gloss", glosses)):
        lists = [terms(text)[:_MAX_TERMS] for text in tqdm(texts, f"{name} terms", unit="row")]
        arrays[f"{name}_terms"] = np.array([term for row in lists for term in row], np.uint16)
        arrays[f"{name}_term_count"] = np.array(list(map(len, lists)), np.uint8)
    held = [term for row in lists for term in set(row)]
    arrays["term_row_count"] = np.bincount(held, minlength=TERM_COUNT).astype(np.int32)
    save_arrays(folder, arrays)


def _nearest_sense(lexicon: Lexicon, query: Query, vectors: Array, row: int) -> int:
    """Tying a description to a sense lets it be filtered, hidden and shown as that sense is."""
    word = lexicon.forms(query.headwords[0])[0]
    pos = PARTS_OF_SPEECH.index(query.pos)
    senses = [sense for sense in lexicon.senses(word) if lexicon.sense_pos[sense] == pos]
    senses = senses or lexicon.senses(word)
    entries = lexicon.sense_entry[senses]
    # WordNet's senses have fuller definitions and a category, so they win a near tie.
    nearness = vectors[entries] @ vectors[row] + 0.1 * (lexicon.entry_offset[entries] > 0)
    return senses[int(nearness.argmax())]
