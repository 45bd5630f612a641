"""Filters: checked when they are made, then applied to the whole lexicon before any ranking."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TypedDict

import numpy as np

from revdict.bundle import Array
from revdict.errors import QueryError
from revdict.grammar import CATEGORIES, CATEGORY_NAMES, PARTS_OF_SPEECH
from revdict.lexicon import FLAGS, Lexicon
from revdict.lexicon.letters import MAX_LETTERS
from revdict.lexicon.sounds import FAR, MAX_SYLLABLES
from revdict.query.pattern import Pattern
from revdict.query.spelling import spelt_by_ear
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
            narrowed = True
    forms[list(excluded)] = False
    return Selection.of(lexicon, forms, senses) if narrowed else Selection(forms, senses)


def sound_distances(lexicon: Lexicon, word: str) -> Array:
    """How far each form sounds from `word`, which may be spelt as it is heard: "jirraf"."""
    if not _sounds_of(lexicon, word):
        word = next(
            (x for x in spelt_by_ear(lexicon, letters(word)) if _sounds_of(lexicon, x)), word
        )
    return lexicon.sounds.distances(_pronunciations(lexicon, word))


def _sounds_of(lexicon: Lexicon, word: str) -> list[int]:
    return [sound for form in lexicon.forms(word) for sound in lexicon.sounds.of(form)]


def _pronunciations(lexicon: Lexicon, word: str) -> list[int]:
    found = _sounds_of(lexicon, word)
    if not found:
        raise QueryError(
            f"no pronunciation is known for {word!r}: try a commoner word that sounds the same"
        )
    return found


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


def _rhyming(lexicon: Lexicon, word: str) -> Array:
    forms = lexicon.sounds.rhyming(_pronunciations(lexicon, word))
    # "Mock orange" is no rhyme for "orange".
    first_senses = lexicon.word_senses.starts[lexicon.form_word[forms]]
    repeats = np.strings.endswith(lexicon.letters.strings(forms), letters(word).encode())
    repeats &= lexicon.sense_flags[first_senses] & FLAGS["phrase"] > 0
    return _other_than(lexicon, word, forms[~repeats])


def _sounding_like(lexicon: Lexicon, word: str) -> Array:
    return _other_than(lexicon, word, np.flatnonzero(sound_distances(lexicon, word) != FAR))


def _other_than(lexicon: Lexicon, word: str, forms: Array) -> Array:
    return _marking(lexicon, forms[~np.isin(forms, lexicon.forms(word))])


@dataclass(frozen=True)
class _Kind:
    standardise: Callable[[str, str], str]
    passing: Callable[[Lexicon, str], Array]
    of_senses: bool = False  # otherwise of forms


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
    "rhymes_with": _Kind(_standard_letters, _rhyming),
    "sounds_like": _Kind(_standard_letters, _sounding_like),
    "category": _Kind(_standard_category, _in_category, True),
}
