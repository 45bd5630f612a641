"""What the ranker knows about each shortlisted form."""

import numpy as np

from revdict.best.index import Index, Terms
from revdict.best.shortlist import Probe, Shortlist
from revdict.bundle import Array
from revdict.grammar import PARTS_OF_SPEECH, SOURCES
from revdict.lexicon import FLAGS, SHAPE_POS, ZIPF_STEPS, Lexicon
from revdict.ragged import run_starts
from revdict.text import FUNCTION_WORDS, TERM_COUNT, stem, term, terms, tokens

_MAX_TOKENS = 64  # one bit each
_ABSENT = np.float32(-0.5)  # the lead of a link that does not exist
_WIKTIONARY = SOURCES.index("wiktionary")
_OTHER = PARTS_OF_SPEECH.index("other")
_FRAGMENT_TERMS = 3

_NEGATIVE_PREFIXES = np.array([b"un", b"in", b"im", b"il", b"ir", b"dis", b"non"])
_NEGATING = np.zeros(TERM_COUNT, bool)
_NEGATING[
    terms("not no never nothing without cannot t lack unable impossible incapable opposite")
] = True

Features = dict[str, Array]


def features(
    lexicon: Lexicon, index: Index, probe: Probe, found: Shortlist
) -> tuple[Features, Array]:
    """Named columns with a value for each form, and the sense to show for each."""
    is_written = found.rows >= len(lexicon.entry_source)
    sources = lexicon.entry_source.take(found.rows, mode="clip") * ~is_written
    is_wiktionary = sources == _WIKTIONARY
    # Each cosine as a lead over the tenth best, which means much the same from query to query.
    level = np.sort(found.similarities)[-10:][0]
    lead = found.similarities - level
    pos_odds = np.log(np.bincount(SHAPE_POS, np.exp(probe.shapes)) + 1e-4).astype(np.float32)
    link_pos = lexicon.sense_pos[found.senses]
    # A glossary need not give parts of speech, and its terms should not lose by that.
    link_pos[(sources >= len(SOURCES)) & (link_pos == _OTHER)] = pos_odds.argmax()
    link_pos_odds = pos_odds[link_pos]
    ranks = np.log(np.maximum(lexicon.sense_rank[found.senses], 1), dtype=np.float32)
    merit = lead + 0.01 * link_pos_odds - 0.01 * ranks
    best = found.best_links(merit)

    def highest(values: Array) -> Array:
        return np.maximum.reduceat(values, found.starts)

    def total(values: Array) -> Array:
        return np.add.reduceat(values, found.starts)

    links = total(np.ones_like(lead))
    by_source = {"wordnet": ~is_written & ~is_wiktionary, "wiktionary": is_wiktionary}
    usual = (1 + lexicon.sense_count[found.senses]) * np.exp(link_pos_odds - ranks)
    sense = found.senses[best]
    least_zipf = lexicon.least_zipf(sense)
    uses = np.log1p(lexicon.sense_count[found.senses], dtype=np.float32)
    shapes = lexicon.form_shape[found.forms]
    everywhere = np.ones(len(found.forms), np.float32)
    columns = {
        "level": level * everywhere,
        "top lead": lead.max() * everywhere,
        "lead": lead[best],
        **{
            f"{name} lead": highest(np.where(has, merit, _ABSENT))
            for name, has in by_source.items()
        },
        **{f"in {name}": highest(has) for name, has in by_source.items()},
        "soft lead": np.log(total(np.exp(20 * merit))) / 20,
        "mean lead": total(lead) / links,
        "usual lead": total(lead * usual) / total(usual),
        "used lead": highest(merit + 0.02 * uses),
        "links": np.log(links),
        "sense rank": ranks[best],
        "sense uses": uses[best],
        "sense share": usual[best] / total(usual),
        "place": np.log1p(lexicon.sense_place[sense], dtype=np.float32),
        "synonyms": np.log1p(index.heads.rows.lengths[found.rows[best]], dtype=np.float32),
        "gloss length": np.log1p(index.glosses.rows.lengths[found.rows[best]], dtype=np.float32),
        "pos odds": link_pos_odds[best],
        "shape odds": probe.shapes[np.where(shapes, shapes, link_pos[best])].clip(-9),
        "inflected": shapes > 0,
        "zipf": np.maximum(lexicon.sense_zipf[sense], least_zipf) / ZIPF_STEPS,
        "form zipf": np.maximum(lexicon.form_zipf[found.forms], least_zipf) / ZIPF_STEPS,
        "letters": np.log(lexicon.letters.lengths[found.forms], dtype=np.float32),
        **{flag: lexicon.sense_flags[sense] & FLAGS[flag] > 0 for flag in ("name", "phrase")},
    }
    words = tokens(probe.text)[-_MAX_TOKENS:]
    columns["query length"] = np.log1p(len(words)) * everywhere
    asked = np.array([term(word) for word in words], np.intp)
    spelt = lexicon.letters.strings(lexicon.form_word[found.forms])
    columns |= _shared_terms(index, asked, found, best)
    columns |= _polarity(lexicon, index, asked, spelt, found, best, merit[best])
    columns |= _echoes(words, spelt)

    # Wiktionary's one-word glosses match well but explain little, so a full one is shown if near.
    is_fragment = is_wiktionary & (index.glosses.rows.lengths[found.rows] <= _FRAGMENT_TERMS)
    return columns, found.senses[found.best_links(merit - 0.15 * is_fragment - 0.05 * is_written)]


def _shared_terms(index: Index, asked: Array, found: Shortlist, best: Array) -> Features:
    """How much of the query's wording a form's entries repeat, rare terms counting for more."""
    places = np.zeros(TERM_COUNT, np.uint64)
    np.bitwise_or.at(places, asked, np.uint64(1) << np.arange(len(asked), dtype=np.uint64))
    weights = np.log(len(index) / (1 + index.term_rows[asked])).astype(np.float32) ** 2
    weights /= max(weights.sum(), 1e-6)

    def share(matched: Array) -> Array:
        bits = np.unpackbits(matched[:, None].view(np.uint8), 1, len(asked), bitorder="little")
        shares: Array = bits @ weights
        return shares

    def matches(lists: Terms) -> tuple[Array, Array, Array]:
        """For each link: the query's places that it holds, how many terms, and how many pairs."""
        items, links = lists.rows.gather(found.rows)
        hits = places.take(lists.values.take(items))
        paired = (hits[:-1] << np.uint64(1)) & hits[1:] != 0
        held = np.flatnonzero(hits)
        matched = np.zeros(len(found.rows), np.uint64)
        starts = run_starts(links[held])
        matched[links[held[starts]]] = np.bitwise_or.reduceat(hits[held], starts)
        counts = (np.bincount(x, minlength=len(matched)) for x in (links[held], links[1:][paired]))
        return matched, *counts  # type: ignore[return-value]

    in_gloss, held, pairs = matches(index.glosses)
    in_head, _, _ = matches(index.heads)
    covered = share(in_gloss)
    purity = held / np.maximum(index.glosses.rows.lengths[found.rows], 1)
    phrasing = np.minimum(pairs / max(len(asked) - 1, 2), 1)
    per_link = {
        "covered": covered,
        "covered purely": covered * purity,
        "phrasing": phrasing * covered,
        "named": share(in_head),
    }
    return {
        **{name: np.maximum.reduceat(values, found.starts) for name, values in per_link.items()},
        **{f"best {name}": values[best] for name, values in per_link.items()},
        "covered by all": share(np.bitwise_or.reduceat(in_gloss | in_head, found.starts)),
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
    rival = np.full(len(best), _ABSENT)
    np.maximum.at(rival, ours[both], merit[theirs[both]])
    has_rival = rival > _ABSENT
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
