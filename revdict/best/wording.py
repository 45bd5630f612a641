"""The ranker's features that compare a query's words with those of each form and its entries."""

import zlib

import numpy as np

from revdict.best.index import Index, Terms
from revdict.best.shortlist import Probe, Shortlist
from revdict.bundle import Array
from revdict.lexicon import Lexicon
from revdict.ragged import run_starts
from revdict.text import FUNCTION_WORDS, TERM_COUNT, stem, term, terms, tokens

ABSENT = np.float32(-0.5)  # the lead of a link that does not exist

_MAX_TOKENS = 64  # one bit each
_NEGATIVE_PREFIXES = np.array([b"un", b"in", b"im", b"il", b"ir", b"dis", b"non"])
_NEGATING = np.zeros(TERM_COUNT, bool)
_NEGATING[
    terms("not no never nothing without cannot t lack unable impossible incapable opposite")
] = True

Features = dict[str, Array]


def wording(
    lexicon: Lexicon, index: Index, probe: Probe, found: Shortlist, best: Array, merit: Array
) -> Features:
    """`best` is each form's best link, and `merit` is that link's."""
    words = tokens(probe.text)[-_MAX_TOKENS:]
    asked = np.array([term(word) for word in words], np.intp)
    spelt = lexicon.letters.strings(lexicon.form_word[found.forms])
    return {
        "query length": np.full(len(best), np.log1p(len(words))),
        **_shared_terms(index, asked, found, best, found.rows >= len(lexicon.entry_source)),
        **_clues(index, probe, found, spelt),
        **_polarity(lexicon, index, asked, spelt, found, best, merit),
        **_echoes(words, spelt),
    }


def _shared_terms(
    index: Index, asked: Array, found: Shortlist, best: Array, is_written: Array
) -> Features:
    """How much of the query's wording a form's entries repeat, rare terms counting for more."""
    places = np.zeros(TERM_COUNT, np.uint8)
    places[asked] = np.arange(1, len(asked) + 1)
    bits = np.zeros(len(asked) + 1, np.uint64)  # all of a term's places, by one of them
    np.bitwise_or.at(bits, places[asked], np.uint64(1) << np.arange(len(asked), dtype=np.uint64))
    weights = np.log(len(index) / (1 + index.term_rows[asked])).astype(np.float32) ** 2
    weights /= max(weights.sum(), 1e-6)

    def share(matched: Array) -> Array:
        held = np.unpackbits(matched[:, None].view(np.uint8), 1, len(asked), bitorder="little")
        shares: Array = np.einsum("ij,j->i", held, weights)
        return shares

    def matches(lists: Terms) -> tuple[Array, Array, Array]:
        """For each link: the query's places that it holds, how many terms, and how many pairs."""
        items, links = lists.rows.gather(found.rows)
        at = places.take(lists.values.take(items))
        held = np.flatnonzero(at)
        hits, links = bits.take(at[held]), links[held]
        paired = ((hits[:-1] << np.uint64(1)) & hits[1:] != 0) & (held[1:] == held[:-1] + 1)
        matched = np.zeros(len(found.rows), np.uint64)
        starts = run_starts(links)
        matched[links[starts]] = np.bitwise_or.reduceat(hits, starts)
        counts = (np.bincount(x, minlength=len(matched)) for x in (links, links[1:][paired]))
        return matched, *counts  # type: ignore[return-value]

    in_gloss, held, pairs = matches(index.glosses)
    in_head, _, _ = matches(index.heads)
    in_clues, _, _ = matches(index.clue_words)
    covered = share(in_gloss)
    purity = held / np.maximum(index.glosses.rows.lengths[found.rows], 1)
    phrasing = np.minimum(pairs / max(len(asked) - 1, 2), 1)
    per_link = {
        "covered": covered,
        "covered purely": covered * purity,
        "phrasing": phrasing * covered,
        "named": share(in_head),
    }
    in_written = {
        "written covered": covered * is_written,
        "written purely": covered * purity * is_written,
    }

    def together(matched: Array) -> Array:
        return share(np.bitwise_or.reduceat(matched, found.starts))

    return {
        **{
            name: np.maximum.reduceat(values, found.starts)
            for name, values in (per_link | in_written).items()
        },
        **{f"best {name}": values[best] for name, values in per_link.items()},
        "covered by all": together(in_gloss | in_head | in_clues),
        "covered by clues": together(in_clues),
    }


def _clues(index: Index, probe: Probe, found: Shortlist, spelt: Array) -> Features:
    """Whether the query is one of a form's clues, or the form one of the query's."""
    keys, links = index.clues.of(found.rows)
    owners, count = found.owners[links], len(found.forms)
    is_asked = (keys[:, None] == probe.clues).any(1)
    places = np.arange(len(links)) - np.searchsorted(links, links)
    own = np.array(list(map(zlib.crc32, spelt.tolist())), np.uint32)
    counts = {
        "clues": np.ones(len(keys)),
        "clued": is_asked,
        "clued first": is_asked & (places == 0),
        "clues shared": (keys[:, None] == probe.synonyms).any(1),
    }
    return {
        **{name: np.log1p(np.bincount(owners, x, count)) for name, x in counts.items()},
        "clued back": np.log1p((own[:, None] == probe.synonyms).sum(1)),
    }


def _polarity(
    lexicon: Lexicon,
    index: Index,
    asked: Array,
    spelt: Array,
    found: Shortlist,
    best: Array,
    merit: Array,
) -> Features:
    """Opposites have nearly the same vector, so say which of them the wording points to."""
    items, owners = index.glosses.rows.gather(found.rows[best])
    negates = np.bincount(
        owners[_NEGATING.take(index.glosses.values.take(items))], minlength=len(best)
    )

    # For each word, the merit of its best antonym on the shortlist.
    places = np.full(len(lexicon.letters), -1, np.int16)
    places[found.forms] = np.arange(len(best))
    ours, theirs = places.take(lexicon.antonymous_words)
    both = (ours >= 0) & (theirs >= 0)
    rival = np.full(len(best), ABSENT)
    np.maximum.at(rival, ours[both], merit[theirs[both]])
    has_rival = rival > ABSENT
    is_negative = np.strings.startswith(spelt[:, None], _NEGATIVE_PREFIXES).any(1)
    is_negative |= np.strings.endswith(spelt, b"less")
    query_negates = _NEGATING[asked].any()
    return {
        "query negates": np.full(len(best), query_negates),
        "gloss negates": negates > 0,
        "word negates": is_negative,
        "both negate": query_negates & (is_negative | (negates > 0)),
        "has rival": has_rival,
        "lead over rival": (merit - rival) * has_rival,
    }


def _echoes(words: list[str], spelt: Array) -> Features:
    """How far a candidate merely repeats a word of the query."""
    lengths = np.strings.str_len(spelt)
    content = [
        word for word in dict.fromkeys(words) if word not in FUNCTION_WORDS and len(word) > 2
    ]
    # The stemmer's own endings ("happi") are not in the spelling.
    roots = np.array([stem(word).removesuffix("i") for word in content] or ["-"], "S")
    at = np.strings.find(spelt[:, None], roots)
    sizes = np.strings.str_len(roots) * (at >= 0)
    return {
        "echo": (spelt[:, None] == np.array(words or ["-"], "S")).any(1),
        "echo share": np.minimum(sizes.sum(1) / lengths, 1),
        "echo opens": (sizes * (at == 0)).max(1) / lengths,
        "echo closes": ((at > 0) & (at + sizes >= lengths[:, None] - 1)).any(1),
        "echoed": (at >= 0).mean(1),
    }
