"""From a query, once it has been read, to its rows."""

import threading
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from revdict import listing
from revdict.best.encoder import Encoder
from revdict.best.index import Index
from revdict.best.ranker import Ranker
from revdict.best.system import Best, Retriever, Steering
from revdict.bundle import Bundle
from revdict.lexicon import Lexicon
from revdict.query.filters import select, sound_distances
from revdict.query.requests import Request, understand
from revdict.results import Hit, Reading
from revdict.selection import Ranking, Selection

_Ranker = Callable[[int], Ranking]  # gives about so many answers


class Engine:
    def __init__(self, bundle: Bundle) -> None:
        self._bundle = bundle
        self.lexicon = Lexicon(bundle.part("lexicon"))
        self.index = Index(bundle.part("index"))
        self._best: Best | None = None
        self._loading = threading.Lock()

    def search(self, reading: Reading, limit: int, sort: str, offensive: bool) -> list[Hit]:
        lexicon = self.lexicon
        meaning = reading.meaning or ", ".join(reading.like)
        request = understand(lexicon, meaning)
        unwanted = [*reading.like, *reading.unlike, *request.unwanted]
        excluded = [form for word in unwanted for form in lexicon.family(word)]
        selection = select(lexicon, reading.filters, excluded, offensive)
        if meaning:
            rank = self._by_meaning(replace(reading, meaning=meaning), request, selection)
        else:
            rank = self._by_order(reading, sort, selection)

        # Answers that share a row leave the list short, so it starts with spares, and can grow.
        count = limit + limit // 2 + 20
        while True:
            ranking = rank(count)
            hits = listing.rows(lexicon, self.index, ranking, unwanted, limit, sort)
            if len(hits) == limit or ranking.is_whole:
                return hits
            count *= 2

    def _by_meaning(self, reading: Reading, request: Request, selection: Selection) -> _Ranker:
        best, senses_of = self._load_best(), self.lexicon.senses_of
        steering = Steering(
            [*map(senses_of, reading.like), *filter(None, [request.opposites])],
            [*map(senses_of, reading.unlike), *filter(None, [request.opposed])],
        )
        certain = listing.given(self.lexicon, selection, request.answers)

        def rank(count: int) -> Ranking:
            ranking = best.rank(reading.meaning, selection, steering, count)
            return Ranking(
                np.concatenate([certain.forms, ranking.forms]),
                np.concatenate([certain.senses, ranking.senses]),
                np.concatenate([np.ones(len(certain.forms)), ranking.scores]),
                ranking.is_whole,
            )

        return rank

    def _by_order(self, reading: Reading, sort: str, selection: Selection) -> _Ranker:
        lexicon = self.lexicon
        forms = np.flatnonzero(selection.answerable(lexicon))
        keys = listing.SORTS[sort](lexicon, forms)
        for condition in reading.filters:
            if condition.name == "sounds_like" and sort == "best":
                keys = sound_distances(lexicon, condition.value)[forms]
        return lambda count: listing.first(lexicon, selection, forms, keys, count)

    def _load_best(self) -> Best:
        with self._loading:
            if self._best is None:
                encoder = Encoder(self._bundle.part("encoder"))
                retriever = Retriever(self.lexicon, self.index, encoder)
                self._best = Best(retriever, Ranker(self._bundle.part("ranker")))
            return self._best
