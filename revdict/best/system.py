"""From a description to a ranking."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from revdict.best.associations import Associations
from revdict.best.clues import clauses, clue_key
from revdict.best.encoder import Encoder
from revdict.best.features import features
from revdict.best.index import Index
from revdict.best.negation import affirmative, contrast
from revdict.best.ranker import Ranker
from revdict.best.shortlist import Probe, Shortlist, shortlist
from revdict.best.wording import Features
from revdict.bundle import Array
from revdict.hill.deconf import unit
from revdict.lexicon import Lexicon
from revdict.ragged import run_starts
from revdict.selection import Ranking, Selection
from revdict.steering import Steering

SHORTLIST = 170

_PASSAGE_WORDS = 40
_SENTENCE_END = re.compile(r"(?<=[.!?;:])\s+")
_PASSAGE_SHARPNESS = 20.0  # chosen on the ranker's descriptions, padded with small talk
# In "a kind of fruit", "kind" is not a word to find in the answer's entries.
_KIND_OF = re.compile(r"\b(?:kind|sort|type)s? of\b", re.IGNORECASE)
_NAMED_PULL = 0.4
_TOPIC_PULL = 0.3


class Retriever:
    """Everything that comes before the ranker, which is fitted on what this finds."""

    def __init__(self, lexicon: Lexicon, index: Index, encoder: Encoder) -> None:
        self.lexicon, self.index, self.encoder = lexicon, index, encoder
        self._associations = Associations(index.arrays)

    def probes(self, texts: Sequence[str]) -> list[Probe]:
        return list(map(self._probe, texts, *self.encoder.queries(texts)))

    def _probe(self, text: str, vector: Array, shapes: Array) -> Probe:
        lexicon, index = self.lexicon, self.index
        keys, words = [], []
        for clause in clauses(text):
            keys.append(clue_key(clause))
            if named := lexicon.named(clause):
                words += lexicon.form_word[lexicon.forms(named)].tolist()
                # The encoder may not know a rare word, so its entries are added.
                meanings = index.vectors(lexicon.sense_entry[lexicon.senses_of(named)])
                vector = vector + _NAMED_PULL * len(named) / len(text) * unit(meanings.sum(0))
        keys += [clue_key(lexicon.letters[word]) for word in words]
        links, _ = index.word_links.gather(np.unique(np.array(words, np.intp)))
        synonyms, _ = index.clues.of(index.link_row[links])
        text = _KIND_OF.sub("", text)
        return Probe(text, unit(vector), shapes, np.unique(np.array(keys, np.uint32)), synonyms)

    def features(self, probe: Probe, found: Shortlist) -> tuple[Features, Array]:
        return features(self.lexicon, self.index, self._associations, probe, found)

    def shortlist(self, probe: Probe, selection: Selection, size: int = SHORTLIST) -> Shortlist:
        return shortlist(self.lexicon, self.index, probe, selection, size)


class Best:
    def __init__(self, retriever: Retriever, ranker: Ranker) -> None:
        self._retriever, self._ranker = retriever, ranker
        self._lexicon, self._index = retriever.lexicon, retriever.index
        self.encoder = retriever.encoder

    def rank(self, meaning: str, selection: Selection, steering: Steering, count: int) -> Ranking:
        """About `count` answers or more, if the selection has so many."""
        ranking = self._rank(meaning, selection, steering, count)
        if len(ranking.forms) and (affirmed := affirmative(meaning)):
            everything = Selection(np.ones_like(selection.forms), self._lexicon.inoffensive)
            wrong = self._rank(affirmed, everything, Steering(), SHORTLIST)
            return contrast(self._lexicon, ranking, wrong)
        return ranking

    def _rank(self, meaning: str, selection: Selection, steering: Steering, count: int) -> Ranking:
        probes = self._retriever.probes(_passages(meaning))
        if len(probes) > 1:
            vector = np.mean([probe.vector for probe in probes], axis=0)
            shapes = np.mean([probe.shapes for probe in probes], axis=0)
            none = np.zeros(0, np.uint32)
            probes.append(Probe(meaning, unit(vector), shapes, none, none))

        rankings, fits = [], []
        for probe in probes:
            probe = self._steer(probe, steering)
            found = self._retriever.shortlist(probe, selection, max(SHORTLIST, count))
            if not len(found.forms):
                return Ranking(found.forms, found.senses, found.similarities, True)
            columns, senses = self._retriever.features(probe, found)
            chances = self._ranker.probabilities(columns)
            rankings.append(Ranking(found.forms, senses, chances, found.is_whole))
            fits.append(found.similarities.max())
        return _merge(rankings, np.array(fits))

    def _steer(self, probe: Probe, steering: Steering) -> Probe:
        entries = self._lexicon.sense_entry
        vector = steering.apply(probe.vector, lambda senses: self._index.vectors(entries[senses]))
        if steering.topic:
            vector = unit(vector + _TOPIC_PULL * self.encoder.queries([steering.topic])[0][0])
        return replace(probe, vector=vector)


def encoded_texts(meaning: str) -> list[str]:
    """What ranking `meaning` will ask of the encoder."""
    return [*_passages(meaning), *filter(None, [affirmative(meaning)])]


def _passages(text: str) -> list[str]:
    """A long text in pieces, since one vector for it all would drown the telling sentence."""
    if len(text.split()) <= _PASSAGE_WORDS:
        return [text]
    passages: list[str] = []
    words: list[str] = []
    for sentence in _SENTENCE_END.split(text):
        words += sentence.split()
        if len(words) > 2:
            # Text with no full stops is read in windows that overlap by half.
            step = _PASSAGE_WORDS // 2
            starts = range(0, max(len(words) - step, 1), step)
            passages += [" ".join(words[start : start + _PASSAGE_WORDS]) for start in starts]
            words = []
    return passages + [" ".join(words)] * bool(words)


def _merge(rankings: list[Ranking], fits: Array) -> Ranking:
    """One list, trusting each passage by how closely anything in the dictionary fits it."""
    trust = np.exp(_PASSAGE_SHARPNESS * (fits - fits.max()))
    forms = np.concatenate([ranking.forms for ranking in rankings])
    senses = np.concatenate([ranking.senses for ranking in rankings])
    scores = np.concatenate(
        [r.scores * t for r, t in zip(rankings, trust / trust.sum(), strict=True)]
    )
    by_form = np.lexsort((-scores, forms))
    starts = run_starts(forms[by_form])
    totals = np.add.reduceat(scores[by_form], starts)
    order = np.argsort(-totals, kind="stable")
    chosen = by_form[starts][order]
    return Ranking(forms[chosen], senses[chosen], totals[order], rankings[0].is_whole)
