"""The public interface, which every front end calls."""

import os
import re
import threading
from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import Unpack

import numpy as np

from revdict import listing
from revdict.best.encoder import Encoder
from revdict.best.index import Index
from revdict.best.ranker import Ranker
from revdict.best.system import Best, Retriever, Steering
from revdict.bundle import Bundle
from revdict.errors import QueryError
from revdict.lexicon import Lexicon
from revdict.query.cleaning import clean
from revdict.query.filters import Filter, Filters, make_filters, pronunciations, select
from revdict.query.parser import Query, parse
from revdict.query.requests import understand
from revdict.query.spelling import Speller
from revdict.results import Reading, Results
from revdict.selection import Ranking, Selection
from revdict.senses import Sense, look_up
from revdict.text import letters

SYSTEMS = ("best",)
MAX_LIMIT = 10_000
MAX_STEERING_WORDS = 50


class ReverseDictionary:
    """Finds words by their meaning. One instance is safe to share between threads."""

    def __init__(self, data: str | os.PathLike[str] | None = None) -> None:
        """`data` is a bundle's folder. The default is REVDICT_DATA, or else the shipped bundle."""
        self._bundle = Bundle(data)
        self._lexicon = Lexicon(self._bundle.part("lexicon"))
        self._index = Index(self._bundle.part("index"))
        self._speller = Speller(self._lexicon, self._index)
        self._best: Best | None = None
        self._loading = threading.Lock()

    @property
    def version(self) -> str:
        """The bundle's version."""
        return self._bundle.version

    def search(
        self,
        text: str = "",
        limit: int = 10,
        system: str = "best",
        *,
        sort: str = "best",
        like: str | Iterable[str] = (),
        unlike: str | Iterable[str] = (),
        literal: bool = False,
        offensive: bool = False,
        **filters: Unpack[Filters],
    ) -> Results:
        """The words that fit `text`: a description, a pattern, or `pattern:description`.

        `like` and `unlike` name words to steer towards and away from. `literal` turns off patterns,
        hints and spelling correction. `offensive` includes offensive senses, labelled.
        Raises QueryError if there is nothing to search, or an option is not valid.
        """
        _check_options(text, limit, system, sort)
        query = parse(text, literal)
        meaning, corrections = (
            (query.meaning, ()) if literal else self._speller.correct(query.meaning)
        )
        conditions = tuple(dict.fromkeys([*query.filters, *make_filters(filters)]))
        reading = Reading(meaning, conditions, corrections, self._words(like), self._words(unlike))
        if not (meaning or conditions or reading.like):
            raise QueryError(
                "there is nothing to search: give a description, a pattern or a filter"
            )

        ranking = self._rank(reading, literal, offensive, limit, sort)
        unwanted = [*reading.like, *reading.unlike, *[meaning] * (len(meaning) < 40)]
        hits = listing.rows(self._lexicon, self._index, ranking, unwanted, limit, sort)
        if not hits and self._is_question(query):
            options = {"like": reading.like, "unlike": reading.unlike, "offensive": offensive}
            again = self.search(f":{text}", limit, system, sort=sort, **options, **filters)  # type: ignore[arg-type]
            return Results(text, again.reading, again.hits)
        return Results(text, reading, tuple(hits))

    def define(self, word: str, *, offensive: bool = False) -> list[Sense]:
        """All the senses of `word`, commonest first; none if it is unknown.

        Its own offensive senses are always given, labelled. `offensive` adds offensive words to
        the synonyms and other relations.
        """
        word = clean(word)
        if not letters(word):
            raise QueryError("there is nothing to define: give a word")
        return look_up(self._lexicon, word, offensive)

    def suggest(self, word: str, limit: int = 5) -> list[str]:
        """Words that a misspelt `word` may stand for, likeliest first."""
        word = clean(word).lower()
        options = self._speller.options(letters(word))
        guesses = [self._speller.correct(word)[0], *sorted(options, key=lambda x: -options[x])]
        forms = [form for guess in guesses if guess != word for form in self._lexicon.forms(guess)]
        known = listing.given(self._lexicon, select(self._lexicon, (), (), False), forms)
        return list(dict.fromkeys(map(self._lexicon.spelling, known.forms, known.senses)))[:limit]

    def _rank(
        self, reading: Reading, literal: bool, offensive: bool, limit: int, sort: str
    ) -> Ranking:
        lexicon = self._lexicon
        meaning = reading.meaning or ", ".join(reading.like)
        request = understand(lexicon, meaning, literal)
        named = [form for word in reading.like + reading.unlike for form in lexicon.family(word)]
        selection = select(lexicon, reading.filters, request.excluded + named, offensive)
        # Spare answers make up for those that will share a row.
        count = limit + limit // 2 + 20
        if not meaning:
            return self._list(selection, reading.filters, sort, count)

        steering = Steering(
            [*map(self._senses, reading.like), *filter(None, [request.opposites])],
            [*map(self._senses, reading.unlike), *filter(None, [request.opposed])],
        )
        ranking = self._load_best().rank(meaning, selection, steering, count)
        certain = listing.given(lexicon, selection, request.answers)
        return Ranking(
            np.concatenate([certain.forms, ranking.forms]),
            np.concatenate([certain.senses, ranking.senses]),
            np.concatenate([np.ones(len(certain.forms)), ranking.scores]),
        )

    def _list(
        self, selection: Selection, filters: Sequence[Filter], sort: str, count: int
    ) -> Ranking:
        lexicon = self._lexicon
        first = listing.SORTS[sort](lexicon, np.arange(len(selection.forms)))
        for condition in filters:
            if condition.name == "sounds_like" and sort == "best":
                forms, edits = lexicon.sounds.distances(pronunciations(lexicon, condition.value))
                first[forms] = edits.max(initial=0)
                np.minimum.at(first, forms, edits.astype(first.dtype))
        return listing.list_selection(lexicon, selection, first, count)

    def _load_best(self) -> Best:
        with self._loading:
            if self._best is None:
                encoder = Encoder(self._bundle.part("encoder"))
                retriever = Retriever(self._lexicon, self._index, encoder)
                self._best = Best(retriever, Ranker(self._bundle.part("ranker")))
            return self._best

    def _words(self, given: str | Iterable[str]) -> tuple[str, ...]:
        words = tuple(dict.fromkeys(map(clean, [given] if isinstance(given, str) else given)))
        if len(words) > MAX_STEERING_WORDS:
            raise QueryError(f"like and unlike each take at most {MAX_STEERING_WORDS} words")
        for word in words:
            if not self._lexicon.forms(word):
                hint = "".join(f": did you mean {guess}?" for guess in self.suggest(word, 1))
                raise QueryError(f"cannot steer by {word!r}, which is not in the dictionary{hint}")
        return words

    def _senses(self, word: str) -> list[int]:
        return [sense for form in self._lexicon.forms(word) for sense in self._lexicon.senses(form)]

    def _is_question(self, query: Query) -> bool:
        """Whether the query is a word and a question mark, and so only looks like a pattern."""
        if query.meaning or len(query.filters) != 1:
            return False
        word = re.fullmatch(r"([\w'-]{3,})\?", query.filters[0].value)
        return bool(word and self._lexicon.forms(word[1]))


def _check_options(text: object, limit: object, system: str, sort: str) -> None:
    if not isinstance(text, str):
        raise QueryError(f"the description must be text, not {type(text).__name__}")
    if not isinstance(limit, Integral) or not 1 <= int(limit) <= MAX_LIMIT:
        raise QueryError(f"the limit must be a whole number from 1 to {MAX_LIMIT:,}, not {limit!r}")
    for name, value, choices in (("system", system, SYSTEMS), ("sort", sort, listing.SORTS)):
        if value not in tuple(choices):
            raise QueryError(f"unknown {name} {value!r}: choose from {', '.join(choices)}")
