"""From a ranking to the rows that a person sees, and rankings that need no description."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from revdict.best.index import Index
from revdict.bundle import Array
from revdict.grammar import PARTS_OF_SPEECH, SHAPES
from revdict.lexicon import ZIPF_STEPS, Lexicon
from revdict.results import Hit
from revdict.selection import Ranking, Selection
from revdict.text import letters
from revdict.variants import Answer, are_variants, consonants, skeleton

# Each sort as a key for an array of forms. Ties keep their order of relevance or frequency.
SORTS: dict[str, Callable[[Lexicon, Array], Array]] = {
    "best": lambda lexicon, forms: np.zeros(len(forms), np.uint8),
    "commonest": lambda lexicon, forms: ~lexicon.form_zipf[forms],
    "rarest": lambda lexicon, forms: lexicon.form_zipf[forms],
    "a-z": lambda lexicon, forms: lexicon.form_alphabetical[forms],
    "shortest": lambda lexicon, forms: lexicon.letters.lengths[forms],
    "longest": lambda lexicon, forms: ~lexicon.letters.lengths[forms],
}

_HIGHEST_ZIPF = 8


def first(lexicon: Lexicon, selection: Selection, forms: Array, keys: Array, count: int) -> Ranking:
    """The first `count` of `forms`, by their `keys` and then by frequency."""
    # One number holds the key, the frequency and the form, so that a partial sort is enough.
    packed = (keys.astype(np.int64) << 8 | ~lexicon.form_zipf[forms]) << 32 | forms
    if len(forms) > count:
        packed = np.partition(packed, count)[:count]
    ranking = given(lexicon, selection, np.sort(packed) & 0xFFFFFFFF)
    return replace(ranking, is_whole=len(forms) <= count)


def given(lexicon: Lexicon, selection: Selection, forms: Sequence[int] | Array) -> Ranking:
    """Those of `forms` that pass, each with its commonest sense that does, scored by frequency."""
    pairs = [
        (form, sense)
        for form in forms
        if selection.forms[form]
        for sense in [s for s in lexicon.senses(form) if selection.senses[s]][:1]
    ]
    kept, senses = np.array(pairs, int).reshape(-1, 2).T
    return Ranking(kept, senses, lexicon.form_zipf[kept] / (ZIPF_STEPS * _HIGHEST_ZIPF), True)


def rows(
    lexicon: Lexicon, index: Index, ranking: Ranking, unwanted: Sequence[str], limit: int, sort: str
) -> list[Hit]:
    """The best `limit` answers, with one row for all of a word's spellings, in the order `sort`.

    No spelling of an `unwanted` word is given.
    """
    barred = {consonants(skeleton(word)): lexicon.forms(word)[0] for word in unwanted}
    hits: list[Hit] = []
    forms: list[int] = []
    seen: set[str] = set()
    alike: dict[str, list[tuple[int, Answer]]] = {}
    for form, sense, score in zip(
        ranking.forms.tolist(), ranking.senses.tolist(), ranking.scores, strict=True
    ):
        word = lexicon.spelling(form, sense)
        spelt, frame = letters(word), consonants(skeleton(word))
        if spelt in seen:
            continue
        seen.add(spelt)
        if frame in barred:
            named = (barred[frame], lexicon.senses(barred[frame])[0])
            if are_variants(lexicon, index, (form, sense), named):
                continue
        others = alike.setdefault(frame, [])
        twin = next(
            (row for row, other in others if are_variants(lexicon, index, (form, sense), other)),
            None,
        )
        if twin is not None:
            hits[twin] = replace(hits[twin], variants=(*hits[twin].variants, word))
        elif len(hits) == limit:
            break
        else:
            others.append((len(hits), (form, sense)))
            hits.append(hit(lexicon, word, form, sense, float(score)))
            forms.append(form)
    return ordered(lexicon, list(zip(forms, hits, strict=True)), sort)


def ordered(lexicon: Lexicon, rows: Sequence[tuple[int, Hit]], sort: str) -> list[Hit]:
    """Each row is a form and its hit."""
    keys = SORTS[sort](lexicon, np.array([form for form, _ in rows], int))
    return [rows[number][1] for number in np.argsort(keys, kind="stable")]


def hit(lexicon: Lexicon, word: str, form: int, sense: int, score: float) -> Hit:
    inflection = SHAPES[lexicon.form_shape[form]][1] or None
    return Hit(
        word=word,
        pos=PARTS_OF_SPEECH[lexicon.sense_pos[sense]],
        definition=lexicon.gloss(sense)[0],
        score=round(score, 6),
        lemma=lexicon.headword(sense) if inflection else word,
        inflection=inflection,
        labels=lexicon.labels(sense),
        variants=(),
        source=lexicon.source(sense),
    )
