"""The few hundred forms worth ranking for a query, with every link that speaks for each."""

from dataclasses import dataclass

import numpy as np

from revdict.best.index import SHARE_STEPS, Index
from revdict.bundle import Array
from revdict.grammar import SHAPES
from revdict.lexicon import SHAPE_POS, ZIPF_STEPS, Lexicon
from revdict.ragged import run_starts
from revdict.selection import Selection

_ROWS_PER_WORD = 6
_FREQUENCY_BONUS = 0.015  # cosine, for each unit of Zipf frequency
_CLUE_BONUS = 0.2  # cosine
_HUB_COST = 0.3  # cosine, for each unit of hubness
# A term that the encoder does not know blurs its entry's vector. Cosine, for each unit of a
# glossary's least frequency; chosen on benchmarks/jargon-tuning.tsv and the development sets.
_GLOSSARY_BONUS = 0.018
_LEAST_SHAPE_ODDS = np.log(0.03)  # below this, an inflection is offered only in its word's place
# And so is this one, always: "talks a lot" describes a person more often than it asks for "chats".
_THIRD_PERSON = SHAPES.index(("verb", "third person"))


@dataclass(frozen=True)
class Probe:
    """A description, and what the encoder made of it."""

    text: str
    vector: Array
    shapes: Array  # the log-probability of each of grammar.SHAPES
    clues: Array  # the keys of its clauses
    synonyms: Array  # the keys of the clues of any word that is a clause


@dataclass(frozen=True)
class Shortlist:
    forms: Array
    is_whole: bool  # whether it holds every word that passes the filters
    starts: Array  # where each form's links begin
    # One item for each link:
    owners: Array
    rows: Array
    senses: Array
    similarities: Array

    def best_links(self, merit: Array) -> Array:
        """For each form, its first link of the highest merit."""
        tops = np.flatnonzero(merit == np.maximum.reduceat(merit, self.starts)[self.owners])
        best: Array = tops[run_starts(self.owners[tops])]
        return best


def shortlist(
    lexicon: Lexicon,
    index: Index,
    probe: Probe,
    selection: Selection,
    size: int,
) -> Shortlist:
    clued = np.array([row for key in probe.clues for row in index.clues.rows_with(key)], np.intp)
    # So few senses are offensive that it is quicker to find them and leave them out.
    shown = None if selection.senses is lexicon.inoffensive else index.rows_of(selection.senses)
    near = index.nearest(probe.vector, shown, size * _ROWS_PER_WORD)
    links = index.links_of(np.concatenate([near, clued]))
    links = links[selection.senses[index.link_sense[links]]]
    rows, senses = index.link_row[links], index.link_sense[links]
    promise = index.similarities(probe.vector, rows)
    promise += np.isin(rows, clued, kind="sort") * np.float32(_CLUE_BONUS)
    promise -= index.hubness[rows] * np.float32(_HUB_COST / SHARE_STEPS)
    zipf = np.maximum(lexicon.sense_zipf[senses], lexicon.least_zipf(senses))
    promise += zipf * np.float32(_FREQUENCY_BONUS / ZIPF_STEPS)
    words, first_seen = np.unique(
        lexicon.sense_word[senses[np.argsort(-promise)]], return_index=True
    )
    is_whole = len(near) <= size * _ROWS_PER_WORD and len(words) <= size
    words = words[np.argsort(first_seen)[:size]]

    items, of_word = lexicon.word_inflections.gather(words)
    inflected = lexicon.inflection_form[items]
    shapes = lexicon.form_shape[inflected]
    likely = (probe.shapes[shapes] > _LEAST_SHAPE_ODDS) & (shapes != _THIRD_PERSON)
    forms = np.concatenate([words, inflected[likely | ~selection.forms[words[of_word]]]])
    forms = forms[selection.forms[forms]]

    links, owners = index.word_links.gather(lexicon.form_word[forms])
    senses = index.link_sense[links]
    shapes = lexicon.form_shape[forms][owners]
    fits = selection.senses[senses] & (
        (shapes == 0) | (SHAPE_POS[shapes] == lexicon.sense_pos[senses])
    )
    links, owners, senses = links[fits], owners[fits], senses[fits]
    starts = run_starts(owners)
    rows = index.link_row[links]
    head_start = lexicon.least_zipf(senses) * np.float32(_GLOSSARY_BONUS / ZIPF_STEPS)
    return Shortlist(
        forms=forms[owners[starts]],
        is_whole=is_whole,
        starts=starts,
        owners=np.repeat(np.arange(len(starts)), np.diff(starts, append=len(owners))),
        rows=rows,
        senses=senses,
        similarities=index.similarities(probe.vector, rows) + head_start,
    )
