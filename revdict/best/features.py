"""What the ranker knows about each shortlisted form."""

import numpy as np

from revdict.best.associations import Associations
from revdict.best.index import SHARE_STEPS, Index
from revdict.best.shortlist import Probe, Shortlist
from revdict.best.wording import ABSENT, Features, wording
from revdict.bundle import Array
from revdict.grammar import PARTS_OF_SPEECH, SOURCES
from revdict.lexicon import FLAGS, SHAPE_POS, ZIPF_STEPS, Lexicon
from revdict.text import FUNCTION_WORDS, tokens

_WIKTIONARY = SOURCES.index("wiktionary")
_OTHER = PARTS_OF_SPEECH.index("other")
_FRAGMENT_TERMS = 3
_MOST_ASSOCIATED = 12  # of the query's words


def features(
    lexicon: Lexicon, index: Index, associations: Associations, probe: Probe, found: Shortlist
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
    by_source = {
        "wordnet": ~is_written & ~is_wiktionary,
        "wiktionary": is_wiktionary,
        # A glossary's own words stand in for the descriptions that it lacks.
        "descriptions": is_written | (sources >= len(SOURCES)),
        "meanings": (index.clue_words.rows.lengths[found.rows] > 0) | (sources >= len(SOURCES)),
    }
    hubness = index.hubness[found.rows] / np.float32(SHARE_STEPS)
    coherence = index.coherence[lexicon.form_word[found.forms]] / np.float32(SHARE_STEPS)
    # The length of the mean of so many rows. Filters change how many there are.
    centre = np.sqrt(coherence + (1 - coherence) / links)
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
            f"{name} lead": highest(np.where(has, merit, ABSENT)) for name, has in by_source.items()
        },
        **{f"in {name}": highest(has) for name, has in by_source.items()},
        "soft lead": np.log(total(np.exp(20 * merit))) / 20,
        "mean lead": total(lead) / links,
        "usual lead": total(lead * usual) / total(usual),
        "used lead": highest(merit + 0.02 * uses),
        "hubness": hubness[best],
        "distinct lead": highest(merit - hubness / 2),
        "coherence": centre,
        "centre lead": total(found.similarities) / links / centre - level,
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
    columns |= wording(lexicon, index, probe, found, best, merit[best])
    columns |= _associated(lexicon, associations, probe, found)

    # Wiktionary's one-word glosses match well but explain little, so a full one is shown if near.
    is_fragment = is_wiktionary & (index.glosses.rows.lengths[found.rows] <= _FRAGMENT_TERMS)
    return columns, found.senses[found.best_links(merit - 0.15 * is_fragment - 0.05 * is_written)]


def _associated(
    lexicon: Lexicon, associations: Associations, probe: Probe, found: Shortlist
) -> Features:
    words = lexicon.form_word[found.forms]
    vectors, known = associations.vectors(words), associations.known(words)
    content = [x for x in dict.fromkeys(tokens(probe.text)) if x not in FUNCTION_WORDS]
    forms = [form for x in content[-_MOST_ASSOCIATED:] for form in lexicon.letters.find(x)[:1]]
    asked = lexicon.form_word[forms]
    asked = associations.vectors(asked[associations.known(asked)])
    cosines = np.vecdot(vectors[:, None], asked) if len(asked) else np.zeros((len(words), 1))

    def lead(values: Array) -> Array:
        leads: Array = (values - np.sort(values)[-5:][0]) * known
        return leads

    return {
        "has vector": known,
        "guessed": lead(np.vecdot(vectors, associations.guess(probe.vector))),
        "associated": lead(cosines.mean(1)),
        "most associated": cosines.max(1),
        "least associated": cosines.min(1),
    }
