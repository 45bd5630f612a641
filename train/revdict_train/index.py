"""Write the files that `revdict.best.index` reads."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from tqdm import tqdm, trange

from revdict.best.clues import clue_key
from revdict.best.index import SHARE_STEPS, USUAL_COHERENCE, pack_signs, unpack_signs
from revdict.bundle import Array, save_arrays
from revdict.grammar import PARTS_OF_SPEECH
from revdict.lexicon import Lexicon
from revdict.ragged import Ragged
from revdict.text import TERM_COUNT, terms
from revdict_train.queries import Query
from revdict_train.sources import Entry

_MAX_TERMS = np.iinfo(np.uint8).max
# Hubness is a row's mean cosine with its nearest few of a sample of the descriptions.
_SAMPLE, _NEIGHBOURS, _DIMENSIONS = 10_000, 10, 192
_BLOCK = 4096
# On the development sets, 384 bits did as well as 768, and 256 nearly so.
_WRITTEN_BITS, _TURNS = 320, 10


def write(
    lexicon: Lexicon,
    entries: Sequence[Entry],
    signs: Array,
    described: Sequence[Query],
    vectors: Array,
    folder: Path,
) -> None:
    """`signs` are the entries', and `vectors` the descriptions', read as queries."""
    pairs = zip(tqdm(described, "descriptions", unit="row"), vectors, strict=True)
    meant = [_nearest_sense(lexicon, query, vector, signs) for query, vector in pairs]
    # Side by side, a word's rows are quicker to read and smaller in a wheel.
    by_sense = np.argsort(meant, kind="stable")
    described, meant = [described[row] for row in by_sense], sorted(meant)
    vectors = vectors[by_sense]
    centred = vectors - vectors.mean(0)
    axes = _axes(centred)
    written = pack_signs(centred @ axes.T)
    senses = np.concatenate([np.arange(len(lexicon.sense_entry)), meant]).astype(np.int32)
    rows = np.concatenate([lexicon.sense_entry, np.arange(len(entries), len(entries) + len(meant))])
    order = np.argsort(senses, kind="stable")
    links = np.bincount(lexicon.sense_word[senses], minlength=len(lexicon.letters))

    sample = vectors[:: max(len(vectors) // _SAMPLE, 1)]
    of_entries, of_written = _hubness(signs, sample), _hubness(written, sample @ axes.T)
    scale = of_entries[lexicon.sense_entry[meant]].mean() / of_written.mean()
    every_row = np.concatenate([signs, pack_signs(centred)])
    clues = [()] * len(entries) + [query.clues for query in described]
    arrays = {
        "signs": signs,
        "link_sense": senses[order],
        "link_row": rows[order].astype(np.int32),
        "word_link_count": links.astype(np.uint16),
        "written_signs": written,
        "written_axes": (axes * scale).astype(np.float16),
        "row_hubness": _steps(np.concatenate([of_entries, of_written * scale])),
        "word_coherence": _steps(_coherence(every_row, rows[order], Ragged(links))),
        "clue_keys": np.array([clue_key(clue) for row in clues for clue in row], np.uint32),
        "clue_count": np.array(list(map(len, clues)), np.uint8),
    }
    heads = [" ".join(lemma.spelling for lemma in entry.lemmas) for entry in entries]
    texts = {
        "head": heads + [query.headwords[0] for query in described],
        "clue": list(map(" ".join, clues)),
        "gloss": [entry.definition for entry in entries] + [query.text for query in described],
    }
    for name, column in texts.items():
        lists = [terms(text)[:_MAX_TERMS] for text in tqdm(column, f"{name} terms", unit="row")]
        arrays[f"{name}_terms"] = np.array([term for row in lists for term in row], np.uint16)
        arrays[f"{name}_term_count"] = np.array(list(map(len, lists)), np.uint8)
    held = [term for row in lists for term in set(row)]
    arrays["term_row_count"] = np.bincount(held, minlength=TERM_COUNT).astype(np.int32)
    save_arrays(folder, arrays)


def _steps(cosines: Array) -> Array:
    steps: Array = np.rint(cosines * SHARE_STEPS).clip(1, SHARE_STEPS).astype(np.uint8)
    return steps


def _nearest_sense(lexicon: Lexicon, query: Query, vector: Array, signs: Array) -> int:
    """Tying a description to a sense lets it be filtered, hidden and shown as that sense is."""
    senses = lexicon.senses(lexicon.forms(query.headwords[0])[0])
    entries = lexicon.sense_entry[senses]
    nearness = unpack_signs(signs[entries]) @ vector
    nearness += 0.3 * (lexicon.sense_pos[senses] == PARTS_OF_SPEECH.index(query.pos))
    # WordNet's senses have fuller definitions and a category, so they win a near tie.
    nearness += 0.06 * (lexicon.entry_offset[entries] > 0)
    return senses[int(nearness.argmax())]


def _axes(vectors: Array) -> Array:
    """The principal axes, turned so that signs along them lose least (iterative quantization)."""
    principal = np.linalg.eigh(vectors.T @ vectors)[1][:, -_WRITTEN_BITS:]
    sample, size = vectors[:: max(len(vectors) // _SAMPLE, 1)] @ principal, principal.shape[1]
    turn = np.linalg.qr(np.random.default_rng(0).standard_normal((size, size), np.float32))[0]
    for _ in range(_TURNS):
        left, _, right = np.linalg.svd(sample.T @ np.sign(sample @ turn))
        turn = left @ right
    axes: Array = (principal @ turn).T
    return axes


def _hubness(signs: Array, queries: Array) -> Array:
    sample = torch.from_numpy(queries)
    axes = torch.linalg.eigh(sample.T @ sample).eigenvectors[:, -_DIMENSIONS:]
    sample = sample @ axes
    found = []
    for start in trange(0, len(signs), _BLOCK, desc="hubness", unit="block"):
        cosines = torch.from_numpy(unpack_signs(signs[start : start + _BLOCK])) @ axes @ sample.T
        nearest = cosines.topk(min(_NEIGHBOURS + 1, len(sample))).values
        # The very nearest is left out, since it may be the row itself.
        found.append(nearest[:, 1 if len(sample) > 1 else 0 :].mean(1).abs())
    return torch.cat(found).numpy()


def _coherence(signs: Array, link_rows: Array, links: Ragged) -> Array:
    cosines = np.full(len(links.lengths), USUAL_COHERENCE, np.float32)
    for word in np.flatnonzero(links.lengths > 1).tolist():
        rows = unpack_signs(signs[link_rows[links[word]]])
        cosines[word] = (np.square(rows.sum(0)).sum() / len(rows) - 1) / (len(rows) - 1)
    return cosines
