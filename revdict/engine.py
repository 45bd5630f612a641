"""From a query, once it has been read, to each system's rows."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from revdict import listing
from revdict.best.encoder import Encoder
from revdict.best.index import Index
from revdict.best.ranker import Ranker
from revdict.best.system import Best, Retriever
from revdict.bundle import Array, Bundle
from revdict.lexicon import Lexicon
from revdict.paper.systems import Answer, Question, Systems, parts_needed
from revdict.query.filters import closeness, select
from revdict.query.requests import Request, understand
from revdict.results import RANK_DEPTH, Hit, Reading
from revdict.selection import Ranking, Selection
from revdict.steering import BY_ANTONYMS, BY_REQUEST, Steering
from revdict.text import letters

_Ranker = Callable[[int], Ranking]  # gives about so many answers


@dataclass(frozen=True)
class Wish:
    """How the rows are wanted."""

    limit: int
    sort: str = "best"
    offensive: bool = False
    encoder: str = "bow"
    target: str | None = None  # a word whose rank is wanted


class Engine:
    def __init__(
        self, bundle: Bundle, lexicon: Path, index: Path, use_annoy: bool, threads: int
    ) -> None:
        self._bundle, self._use_annoy, self._threads = bundle, use_annoy, threads
        self.lexicon, self.index = Lexicon(lexicon), Index(index)
        self._best: Best | None = None
        self._paper: Systems | None = None
        self._loading = threading.Lock()

    def answers(self, systems: Sequence[str], reading: Reading, wish: Wish) -> dict[str, Answer]:
        """The paper's systems share one question. With no meaning, all give the list of `best`."""
        ours = cache(lambda: self._by_best(reading, wish))
        question = cache(lambda: self._question(reading, wish))

        def answer(system: str) -> Answer:
            if system == "best" or not (reading.meaning or reading.like):
                return ours()
            for part in parts_needed(system, wish.encoder):
                if part not in self._bundle:
                    note = f"this bundle has no {part} part: add it with `revdict-train systems`"
                    return Answer([], note=note)
            return self.paper().answer(system, question())

        return {system: answer(system) for system in systems}

    def _by_best(self, reading: Reading, wish: Wish) -> Answer:
        hits = self.search(reading, wish.limit, wish.sort, wish.offensive)
        if not wish.target:
            return Answer(hits)
        rank = _rank(hits, wish.target) if wish.sort == "best" else None
        if not rank:
            rank = _rank(self.search(reading, RANK_DEPTH, "best", wish.offensive), wish.target)
        return Answer(hits, rank)

    def search(self, reading: Reading, limit: int, sort: str, offensive: bool) -> list[Hit]:
        """The rows of the `best` system."""
        lexicon = self.lexicon
        meaning = reading.meaning or ", ".join(reading.like)
        request = understand(lexicon, meaning) if meaning else Request()
        unwanted = [*reading.like, *reading.unlike, *request.unwanted]
        selection = self._select(reading, unwanted, offensive)
        if meaning or reading.topic:
            rank = self._by_meaning(meaning or reading.topic, reading, request, selection)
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

    def best(self) -> Best:
        with self._loading:
            if self._best is None:
                encoder = Encoder(self._bundle.part("encoder"), self._threads)
                retriever = Retriever(self.lexicon, self.index, encoder)
                self._best = Best(retriever, Ranker(self._bundle.part("ranker")))
            return self._best

    def paper(self) -> Systems:
        def sentence(text: str) -> Array:
            vector: Array = self.best().encoder.queries([text])[0][0]
            return vector

        with self._loading:
            if self._paper is None:
                self._paper = Systems(self._bundle, self.lexicon, sentence, self._use_annoy)
            return self._paper

    def _question(self, reading: Reading, wish: Wish) -> Question:
        return Question(
            reading.meaning or ", ".join(reading.like),
            wish.encoder,
            self._select(reading, [*reading.like, *reading.unlike], wish.offensive),
            bool(reading.filters),
            self._steering(reading, Request()),
            wish.limit,
            wish.sort,
            wish.target,
        )

    def _select(self, reading: Reading, unwanted: Sequence[str], offensive: bool) -> Selection:
        excluded = [form for word in unwanted for form in self.lexicon.family(word)]
        return select(self.lexicon, reading.filters, excluded, offensive)

    def _steering(self, reading: Reading, request: Request) -> Steering:
        senses_of = self.lexicon.senses_of
        return Steering(
            [*map(senses_of, reading.like), *filter(None, [request.opposites])],
            [*map(senses_of, reading.unlike), *filter(None, [request.opposed])],
            reading.topic,
            BY_REQUEST if reading.like or reading.unlike else BY_ANTONYMS,
        )

    def _by_meaning(
        self, meaning: str, reading: Reading, request: Request, selection: Selection
    ) -> _Ranker:
        best, steering = self.best(), self._steering(reading, request)
        certain = listing.given(self.lexicon, selection, request.answers)

        def rank(count: int) -> Ranking:
            ranking = best.rank(meaning, selection, steering, count)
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
        if sort == "best" and (distances := closeness(lexicon, reading.filters)) is not None:
            keys = distances[forms]
        return lambda count: listing.first(lexicon, selection, forms, keys, count)


def _rank(hits: Sequence[Hit], word: str) -> int | None:
    spelt = ({letters(x) for x in (hit.word, *hit.variants)} for hit in hits)
    return next((rank for rank, row in enumerate(spelt, 1) if letters(word) in row), None)
