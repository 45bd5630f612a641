"""The public interface, which every front end calls."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from numbers import Integral
from typing import Any, Unpack

from revdict import listing
from revdict.batching import encoded_ahead
from revdict.best.system import encoded_texts
from revdict.bundle import Bundle
from revdict.engine import Engine, Wish
from revdict.errors import BundleError, QueryError
from revdict.glossary import Glossaries
from revdict.paper import ENCODERS, INDEXES, SPACE, TARGETS
from revdict.paper.neighbours import Point, points
from revdict.paper.systems import parts_needed
from revdict.progress import Progress
from revdict.query.cleaning import clean
from revdict.query.filters import Filters, make_filters, select
from revdict.query.parser import Query, parse
from revdict.query.spelling import Speller
from revdict.results import Comparison, Reading, Results
from revdict.senses import Facts, Sense, facts, look_up
from revdict.text import letters

SYSTEMS = (*TARGETS, "baseline", "best")
MAX_LIMIT = 10_000
MAX_STEERING_WORDS = 50


class ReverseDictionary:
    """Finds words by their meaning. One instance is safe to share between threads."""

    def __init__(
        self,
        data: str | os.PathLike[str] | None = None,
        *,
        glossaries: Iterable[str] | None = None,
        index: str = "exact",
        progress: Progress | None = None,
        throughput: bool = False,
    ) -> None:
        """`data` is a bundle's folder. The default is REVDICT_DATA, or else the shipped bundle.

        `glossaries` names those to search beside it: by default, all that the user has now.
        `index` is how the paper's systems find neighbours: "exact" or "annoy".
        `progress` hears of it if the glossaries have to be embedded again, for a new encoder.
        `throughput` gives each search one core, which slows a lone search but suits many at once.
        """
        _check_choice("index", index, INDEXES)
        self._bundle = Bundle(data)
        folders = Glossaries(data).searchable(glossaries, progress)
        self._engine = Engine(self._bundle, *folders, index == "annoy", 1 if throughput else 0)
        self._lexicon = self._engine.lexicon
        self._speller = Speller(self._lexicon, self._engine.index)

    @property
    def version(self) -> str:
        """The bundle's version."""
        return self._bundle.version

    @property
    def credits(self) -> list[dict[str, str]]:
        """The `name`, `version` and `licence` of each of the bundle's sources."""
        return self._bundle.sources

    @property
    def glossaries(self) -> tuple[str, ...]:
        """The names of the glossaries that are searched."""
        return self._lexicon.glossaries

    def search(
        self,
        text: str = "",
        limit: int = 10,
        system: str = "best",
        *,
        encoder: str = "bow",
        sort: str = "best",
        like: str | Iterable[str] = (),
        unlike: str | Iterable[str] = (),
        topic: str = "",
        literal: bool = False,
        offensive: bool = False,
        **filters: Unpack[Filters],
    ) -> Results:
        """The words that fit `text`: a description, a pattern, or `pattern:description`.

        `like` and `unlike` name words to steer towards and away from, and `best` also leans towards
        a `topic`. `literal` turns off patterns, hints and spelling correction. `offensive` includes
        offensive senses, labelled.
        Raises QueryError if there is nothing to search, or an option is not valid.
        """
        _check_choice("system", system, SYSTEMS)
        wish = _checked(Wish(limit, sort, offensive, encoder))
        reading = self._read(text, like, unlike, topic, literal, offensive, filters)
        answer = self._engine.answers([system], reading, wish)[system]
        if answer.note and not all(x in self._bundle for x in parts_needed(system, encoder)):
            raise BundleError(answer.note)
        return Results(text, reading, tuple(answer.hits), answer.note)

    def search_many(
        self, texts: Iterable[str], limit: int = 10, system: str = "best", **options: Any
    ) -> Iterator[Results | QueryError]:
        """What `search` gives for each of `texts`, or the error that it raises, but faster.

        An option that is not valid is raised at once.
        """
        if isinstance(texts, str):
            raise QueryError("search_many takes a list of texts: use search for one")
        self.search("?", limit, system, **{**options, "literal": False})

        def wanted(text: str) -> list[str]:
            try:
                meaning = self._meaning(text, options.get("literal", False))[0].meaning
            except QueryError:
                return []
            return encoded_texts(meaning) if meaning else []

        def search(text: str) -> Results | QueryError:
            try:
                return self.search(text, limit, system, **options)
            except QueryError as error:
                return error

        listed = list(texts)
        if len(listed) > 1 and (system == "best" or options.get("encoder") == "transformer"):
            return map(search, encoded_ahead(self._engine.best().encoder, listed, wanted))
        return map(search, listed)

    def compare(
        self,
        text: str = "",
        limit: int = 10,
        *,
        encoder: str = "bow",
        target: str | None = None,
        sort: str = "best",
        like: str | Iterable[str] = (),
        unlike: str | Iterable[str] = (),
        literal: bool = False,
        offensive: bool = False,
        **filters: Unpack[Filters],
    ) -> Comparison:
        """What `search` gives with each system, and the rank of the word `target` in each."""
        target = None if target is None else clean(target) or None
        wish = _checked(Wish(limit, sort, offensive, encoder, target))
        reading = self._read(text, like, unlike, "", literal, offensive, filters)
        answers = self._engine.answers(SYSTEMS, reading, wish)
        results = {
            name: Results(text, reading, tuple(x.hits), x.note) for name, x in answers.items()
        }
        ranks = {name: answer.rank for name, answer in answers.items() if target}
        return Comparison(text, reading, encoder, results, target, ranks)

    def load(self, encoder: str | None = None) -> None:
        """Load now what the first search would, and with an `encoder` the first comparison."""
        self.search("a wrod to start with")
        if encoder:
            self.compare("a word to start with", encoder=encoder)

    def define(self, word: str, *, offensive: bool = False) -> list[Sense]:
        """All the senses of `word`, commonest first; none if it is unknown.

        Its own offensive senses are always given, labelled. `offensive` adds offensive words to
        the synonyms and other relations.
        """
        link = self._engine.paper().link if SPACE in self._bundle else None
        return look_up(self._lexicon, link, _one_word(word), offensive)

    def facts(self, word: str) -> Facts | None:
        """A word's definitions, sound and frequency, far quicker than `define` gives them."""
        return facts(self._lexicon, _one_word(word))

    def vectors(self, word: str, neighbours: int = 5) -> list[Point]:
        """The word's one vector, then each of its senses'; none if it has no vector."""
        _checked(Wish(neighbours))
        return points(self._engine.paper(), _one_word(word), neighbours)

    def suggest(self, word: str, limit: int = 5) -> list[str]:
        """Words that a misspelt `word` may stand for, likeliest first."""
        _checked(Wish(limit))
        word = clean(word).lower()
        options = self._speller.options(letters(word)) if letters(word) else {}
        guesses = [self._speller.correct(word)[0], *sorted(options, key=lambda x: -options[x])]
        forms = [form for guess in guesses if guess != word for form in self._lexicon.forms(guess)]
        known = listing.given(self._lexicon, select(self._lexicon, (), (), False), forms)
        return list(dict.fromkeys(map(self._lexicon.spelling, known.forms, known.senses)))[:limit]

    def _read(
        self,
        text: str,
        like: str | Iterable[str],
        unlike: str | Iterable[str],
        topic: str,
        literal: bool,
        offensive: bool,
        filters: Filters,
    ) -> Reading:
        query, corrections = self._meaning(text, literal)
        meaning, given = query.meaning, tuple(make_filters(filters))
        conditions = tuple(dict.fromkeys(query.filters + given))
        steering = self._words(like), self._words(unlike), parse(topic, literal=True).meaning
        reading = Reading(meaning, conditions, corrections, *steering)
        if not (meaning or conditions or reading.like or reading.topic):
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
                return replace(reading, meaning=asked[1], filters=given)
        return reading

    def _meaning(self, text: str, literal: bool) -> tuple[Query, tuple[tuple[str, str], ...]]:
        """The query with its spelling corrected, and the corrections."""
        query = parse(text, literal)
        if literal:
            return query, ()
        meaning, corrections = self._speller.correct(query.meaning)
        return replace(query, meaning=meaning), corrections

    def _words(self, given: str | Iterable[str]) -> tuple[str, ...]:
        if isinstance(given, str) or not isinstance(given, Iterable):
            given = [given]
        words = tuple(dict.fromkeys(clean(word, any_script=True) for word in given))
        if len(words) > MAX_STEERING_WORDS:
            raise QueryError(f"like and unlike each take at most {MAX_STEERING_WORDS} words")
        for word in words:
            if not self._lexicon.forms(word):
                hint = "".join(f": did you mean {guess}?" for guess in self.suggest(word, 1))
                raise QueryError(f"cannot steer by {word!r}, which is not in the dictionary{hint}")
        return words


def _one_word(word: str) -> str:
    word = clean(word, any_script=True)
    if not letters(word):
        raise QueryError("there is nothing to define: give a word")
    return word


def _checked(wish: Wish) -> Wish:
    limit: object = wish.limit
    if not isinstance(limit, Integral) or not 1 <= int(limit) <= MAX_LIMIT:
        raise QueryError(f"the limit must be a whole number from 1 to {MAX_LIMIT:,}, not {limit!r}")
    _check_choice("sort", wish.sort, tuple(listing.SORTS))
    _check_choice("encoder", wish.encoder, ENCODERS)
    return wish


def _check_choice(name: str, value: str, choices: Sequence[str]) -> None:
    if value not in choices:
        raise QueryError(f"unknown {name} {value!r}: choose from {', '.join(choices)}")
