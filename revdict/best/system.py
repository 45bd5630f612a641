"""From a description to a ranking."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from revdict.best.encoder import Encoder
from revdict.best.features import features
from revdict.best.index import Index
from revdict.best.ranker import Ranker
from revdict.best.shortlist import Probe, Shortlist, shortlist
from revdict.bundle import Array
from revdict.lexicon import Lexicon
from revdict.ragged import run_starts
from revdict.selection import Ranking, Selection

SHORTLIST = 200

_PASSAGE_WORDS = 40
_SENTENCE_END = re.compile(r"(?<=[.!?;:])\s+")
_PASSAGE_SHARPNESS = 30.0
_PULL, _PUSH = 0.3, 0.2


@dataclass(frozen=True)
class Steering:
    """Words to move the search towards and away from, each given as its senses."""

    towards: Sequence[Sequence[int]] = ()
    away: Sequence[Sequence[int]] = ()


class Retriever:
    """Everything that comes before the ranker, which is fitted on what this finds."""

    def __init__(self, lexicon: Lexicon, index: Index, encoder: Encoder) -> None:
        self.lexicon, self.index, self.encoder = lexicon, index, encoder
        self._offensive_links = np.flatnonzero(~lexicon.inoffensive.take(index.link_sense))

    def probes(self, texts: Sequence[str]) -> list[Probe]:
        return list(map(Probe, texts, *self.encoder.queries(texts)))

    def shortlist(self, probe: Probe, selection: Selection, size: int = SHORTLIST) -> Shortlist:
        unfiltered = selection.senses is self.lexicon.inoffensive
        hidden = (
            self._offensive_links if unfiltered else ~selection.senses.take(self.index.link_sense)
        )
        return shortlist(self.lexicon, self.index, probe, selection, hidden, size)


class Best:
    def __init__(self, retriever: Retriever, ranker: Ranker) -> None:
        self._retriever, self._ranker = retriever, ranker
        self._lexicon, self._index = retriever.lexicon, retriever.index

    def rank(self, meaning: str, selection: Selection, steering: Steering, count: int) -> Ranking:
        """At least `count` answers, if the selection has so many."""
        probes = self._retriever.probes(_passages(meaning))
        if len(probes) > 1:
            vector = np.mean([probe.vector for probe in probes], axis=0)
            shapes = np.mean([probe.shapes for probe in probes], axis=0)
            probes.append(Probe(meaning, vector / np.linalg.norm(vector), shapes))

        rankings, fits = [], []
        for probe in probes:
            probe = self._steer(probe, steering)
            found = self._retriever.shortlist(probe, selection, max(SHORTLIST, count))
            if not len(found.forms):
                return Ranking(found.forms, found.senses, found.similarities)
            columns, senses = features(self._lexicon, self._index, probe, found)
            rankings.append(Ranking(found.forms, senses, self._ranker.probabilities(columns)))
            fits.append(found.similarities.max())
        return _merge(rankings, np.array(fits))

    def _steer(self, probe: Probe, steering: Steering) -> Probe:
        vector = probe.vector
        for words, weight in ((steering.towards, _PULL), (steering.away, -_PUSH)):
            for senses in words:
                # Of a word's senses, the user means the one nearest the description.
                options = self._index.vectors(self._lexicon.sense_entry[list(senses)])
                vector = (
                    vector + weight / len(words) ** 0.5 * options[np.argmax(options @ probe.vector)]
                )
        return replace(probe, vector=vector / np.linalg.norm(vector))


def _passages(text: str) -> list[str]:
    """A long text in pieces, since one vector for it all would drown the telling sentence."""
    if len(text.split()) <= _PASSAGE_WORDS:
        return [text]
    passages, words = [], []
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
    return Ranking(forms[chosen], senses[chosen], totals[order])
