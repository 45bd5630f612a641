"""Filters: checked when they are made, then applied to the whole lexicon before any ranking."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TypedDict

import numpy as np

from revdict.bundle import Array
from revdict.errors import QueryError
from revdict.grammar import CATEGORIES, CATEGORY_NAMES, PARTS_OF_SPEECH, SOURCES
from revdict.lexicon import Lexicon
from revdict.lexicon.letters import MAX_LETTERS
from revdict.lexicon.sounds import MAX_SYLLABLES
from revdict.query import likeness
from revdict.query.pattern import Pattern
from revdict.relations import related
from revdict.selection import Selection
from revdict.text import letters

Count = int | str | tuple[int, int]  # 5, or a range: (5, 7), "5-7", "5-" or "-7"


class Filters(TypedDict, total=False):
    """The filter keywords of a search. None means no filter."""

    pos: str | None
    pattern: str | None
    length: Count | None
    starts_with: str | None
    ends_with: str | None
    syllables: Count | None
    stress: str | None
    rhymes_with: str | None
    sounds_like: str | None
    category: str | None
    glossary: str | None
    spelt_like: str | None
    homophone_of: str | None
    nearly_rhymes_with: str | None
    same_consonants_as: str | None
    synonym_of: str | None
    antonym_of: str | None
    broader_than: str | None
    narrower_than: str | None
    part_of: str | None
    has_part: str | None


_POS_SHORT = {
    "n": "noun",
    "v": "verb",
    "a": "adjective",
    "adj": "adjective",
    "adv": "adverb",
    "r": "adverb",
}


@dataclass(frozen=True)
class Filter:
    """One condition on the answer, with its value in a standard form."""

    name: str
    value: str

    def __str__(self) -> str:
        return f"{self.name.replace('_', ' ')} {self.value}"


def make_filter(name: str, value: object) -> Filter:
    if name not in _KINDS:
        raise QueryError(f"unknown filter {name!r}: choose from {', '.join(_KINDS)}")
    is_range = isinstance(value, tuple | list)
    text = "-".join(map(str, value)) if is_range else str(value).strip()  # type: ignore[call-overload]
    return Filter(name, _KINDS[name].standardise(name.replace("_", " "), text))


def make_filters(options: Mapping[str, object]) -> list[Filter]:
    return [make_filter(name, value) for name, value in options.items() if value is not None]


def select(
    lexicon: Lexicon, filters: Iterable[Filter], excluded: Iterable[int], offensive: bool
) -> Selection:
    """What passes all of `filters`, less the `excluded` forms."""
    forms = np.ones(len(lexicon.letters), bool)
    senses = np.ones_like(lexicon.inoffensive) if offensive else lexicon.inoffensive
    narrowed = False
    for condition in filters:
        kind = _KINDS[condition.name]
        passes = kind.passing(lexicon, condition.value)
        if kind.of_senses:
            senses = senses & passes
        else:
            forms &= passes
        if kind.uninflected:
            forms &= lexicon.form_shape == 0
        narrowed |= kind.uninflected or not kind.of_senses
    forms[list(excluded)] = False
    return Selection.of(lexicon, forms, senses) if narrowed else Selection(forms, senses)


def closeness(lexicon: Lexicon, filters: Iterable[Filter]) -> Array | None:
    """How far each form is from what a filter wants it to be like, if any wants that."""
    measures = {"sounds_like": likeness.sound_distances, "spelt_like": likeness.letter_distances}
    return next((measures[x.name](lexicon, x.value) for x in filters if x.name in measures), None)


def _standard_pos(name: str, text: str) -> str:
    pos = _POS_SHORT.get(text.lower(), text.lower())
    if pos not in PARTS_OF_SPEECH:
        raise QueryError(
            f"unknown part of speech {text!r}: choose from {', '.join(PARTS_OF_SPEECH)}"
        )
    return pos


def _standard_pattern(name: str, text: str) -> str:
    Pattern(text)
    return text


def _standard_count(name: str, text: str) -> str:
    if re.fullmatch(r"[0-9]{1,3}(-[0-9]{0,3})?|-[0-9]{1,3}", text):
        fewest, most = _bounds(text)
        if 1 <= fewest <= most:
            return text
    raise QueryError(f"{name} must be a number from 1 up, or a range such as 5-7, not {text!r}")


def _bounds(count: str) -> tuple[int, int]:
    fewest, dash, most = count.partition("-")
    return int(fewest or 1), int(most or 999) if dash else int(fewest)


def _standard_letters(name: str, text: str) -> str:
    if not 0 < len(letters(text)) <= MAX_LETTERS or re.search(r"[*?#@]", text):
        raise QueryError(
            f"{name} takes 1 to {MAX_LETTERS} letters and no wildcard, not {text[:80]!r}"
        )
    return text.lower()


def _standard_stress(name: str, text: str) -> str:
    if not re.fullmatch(rf"[/xX]{{1,{MAX_SYLLABLES}}}", text):
        raise QueryError(
            f"stress takes / for each strong syllable and x for each weak one, not {text!r}"
        )
    return text.lower()


def _standard_category(name: str, text: str) -> str:
    if not _categories(text):
        raise QueryError(f"unknown category {text!r}: choose from {', '.join(CATEGORY_NAMES)}")
    return text.lower()


def _categories(text: str) -> list[int]:
    """`body` means both noun.body and verb.body."""
    names = (category.lower() for category in CATEGORIES)
    return [n for n, name in enumerate(names) if text.lower() in (name, name.split(".")[1])]


def _marking(lexicon: Lexicon, forms: Array | slice) -> Array:
    passes = np.zeros(len(lexicon.letters), bool)
    passes[forms] = True
    return passes


def _in_category(lexicon: Lexicon, category: str) -> Array:
    return np.isin(lexicon.entry_category, _categories(category)).take(lexicon.sense_entry)


def _in_glossary(lexicon: Lexicon, name: str) -> Array:
    if name not in lexicon.glossaries:
        choices = f"choose from {', '.join(lexicon.glossaries)}" if lexicon.glossaries else ""
        raise QueryError(f"unknown glossary {name[:80]!r}: {choices or 'there are none'}")
    source = len(SOURCES) + lexicon.glossaries.index(name)
    passes: Array = (lexicon.entry_source == source).take(lexicon.sense_entry)
    return passes


@dataclass(frozen=True)
class _Kind:
    standardise: Callable[[str, str], str]
    passing: Callable[[Lexicon, str], Array]
    of_senses: bool = False  # otherwise of forms
    uninflected: bool = False


def _likeness(alike: Callable[[Lexicon, str], Array]) -> _Kind:
    return _Kind(_standard_letters, lambda lexicon, word: _marking(lexicon, alike(lexicon, word)))


def _relation(name: str) -> _Kind:
    def passing(lexicon: Lexicon, word: str) -> Array:
        own = np.array(lexicon.senses_of(word), int)
        passes = np.zeros(len(lexicon.sense_entry), bool)
        passes[related(lexicon, name, own)] = True
        passes[own] = False
        return passes

    return _Kind(_standard_letters, passing, of_senses=True, uninflected=True)


_KINDS = {
    "pos": _Kind(_standard_pos, lambda x, pos: x.sense_pos == PARTS_OF_SPEECH.index(pos), True),
    "pattern": _Kind(_standard_pattern, lambda x, text: Pattern(text).passing(x.letters)),
    "length": _Kind(_standard_count, lambda x, n: _marking(x, x.letters.between(*_bounds(n)))),
    "starts_with": _Kind(
        _standard_letters, lambda x, s: Pattern(f"{letters(s)}*").passing(x.letters)
    ),
    "ends_with": _Kind(
        _standard_letters, lambda x, s: Pattern(f"*{letters(s)}").passing(x.letters)
    ),
    "syllables": _Kind(
        _standard_count, lambda x, n: _marking(x, x.sounds.with_syllables(*_bounds(n)))
    ),
    "stress": _Kind(_standard_stress, lambda x, marks: _marking(x, x.sounds.with_stress(marks))),
    "rhymes_with": _likeness(likeness.rhymes),
    "sounds_like": _likeness(likeness.sound_alikes),
    "category": _Kind(_standard_category, _in_category, True),
    "glossary": _Kind(lambda name, text: text.lower(), _in_glossary, True, uninflected=True),
    "spelt_like": _likeness(likeness.look_alikes),
    "homophone_of": _likeness(likeness.homophones),
    "nearly_rhymes_with": _likeness(likeness.near_rhymes),
    "same_consonants_as": _likeness(likeness.same_consonants),
    "synonym_of": _relation("synonyms"),
    "antonym_of": _relation("antonyms"),
    "broader_than": _relation("broader"),
    "narrower_than": _relation("narrower"),
    "part_of": _relation("parts"),
    "has_part": _relation("wholes"),
}
