"""The public interface, which every front end calls."""

import os
import re
from collections.abc import Iterable
from dataclasses import replace
from numbers import Integral
from typing import Unpack

from revdict import listing
from revdict.bundle import Bundle
from revdict.engine import Engine
from revdict.errors import QueryError
from revdict.query.cleaning import clean
from revdict.query.filters import Filters, make_filters, select
from revdict.query.parser import parse
from revdict.query.spelling import Speller
from revdict.results import Reading, Results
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
        self._engine = Engine(self._bundle)
        self._lexicon = self._engine.lexicon
        self._speller = Speller(self._lexicon, self._engine.index)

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
        _check_options(limit, system, sort)
        query, given = parse(text, literal), tuple(make_filters(filters))
        meaning, corrections = (
            (query.meaning, ()) if literal else self._speller.correct(query.meaning)
        )
        conditions = tuple(dict.fromkeys(query.filters + given))
        reading = Reading(meaning, conditions, corrections, self._words(like), self._words(unlike))
        if not (meaning or conditions or reading.like):
            raise QueryError(
                "there is nothing to search: give a description, a pattern or a filter"
            )

        # "thirsty?" has the shape of a pattern, but if nothing else fits it, it is a question.
        asked = None if meaning else re.fullmatch(r"([\w'-]{3,})\?", clean(text))
        if asked and self._lexicon.forms(asked[1]):
            word = letters(asked[1])
            if all(
                letters(hit.lemma) == word
                for hit in self._engine.search(reading, 2, "best", offensive)
            ):
                reading = replace(reading, meaning=asked[1], filters=given)
        return Results(text, reading, tuple(self._engine.search(reading, limit, sort, offensive)))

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
        _check_options(limit)
        word = clean(word).lower()
        options = self._speller.options(letters(word)) if letters(word) else {}
        guesses = [self._speller.correct(word)[0], *sorted(options, key=lambda x: -options[x])]
        forms = [form for guess in guesses if guess != word for form in self._lexicon.forms(guess)]
        known = listing.given(self._lexicon, select(self._lexicon, (), (), False), forms)
        return list(dict.fromkeys(map(self._lexicon.spelling, known.forms, known.senses)))[:limit]

    def _words(self, given: str | Iterable[str]) -> tuple[str, ...]:
        if isinstance(given, str) or not isinstance(given, Iterable):
            given = [given]
        words = tuple(dict.fromkeys(map(clean, given)))
        if len(words) > MAX_STEERING_WORDS:
            raise QueryError(f"like and unlike each take at most {MAX_STEERING_WORDS} words")
        for word in words:
            if not self._lexicon.forms(word):
                hint = "".join(f": did you mean {guess}?" for guess in self.suggest(word, 1))
                raise QueryError(f"cannot steer by {word!r}, which is not in the dictionary{hint}")
        return words


def _check_options(limit: object, system: str = "best", sort: str = "best") -> None:
    if not isinstance(limit, Integral) or not 1 <= int(limit) <= MAX_LIMIT:
        raise QueryError(f"the limit must be a whole number from 1 to {MAX_LIMIT:,}, not {limit!r}")
    for name, value, choices in (("system", system, SYSTEMS), ("sort", sort, listing.SORTS)):
        if value not in tuple(choices):
            raise QueryError(f"unknown {name} {value!r}: choose from {', '.join(choices)}")
