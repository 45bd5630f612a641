"""Looking a word up: its senses and their relations."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from revdict.bundle import Array
from revdict.grammar import CATEGORIES, PARTS_OF_SPEECH, SHAPES, SOURCES
from revdict.lexicon import NO_CATEGORY, ZIPF_STEPS, Lexicon
from revdict.lexicon.sounds import ipa


@dataclass(frozen=True)
class Sense:
    word: str  # the headword: "goose" when "geese" was looked up
    pos: str
    definition: str
    inflection: str | None  # which form of the headword was looked up
    examples: tuple[str, ...]
    labels: tuple[str, ...]
    category: str | None  # the supersense, such as "noun.animal"
    source: str
    frequency: float  # Zipf: 3 is once in a million words, 4 ten times as often
    pronunciations: tuple[str, ...]  # American, in IPA
    forms: tuple[str, ...]
    synonyms: tuple[str, ...]
    antonyms: tuple[str, ...]
    broader: tuple[str, ...]
    narrower: tuple[str, ...]
    similar: tuple[str, ...]
    parts: tuple[str, ...]
    wholes: tuple[str, ...]
    derived: tuple[str, ...]


def look_up(lexicon: Lexicon, word: str, offensive: bool) -> list[Sense]:
    """Every sense of `word` itself. `offensive` governs only the other words that are named."""
    found = [(form, sense) for form in lexicon.forms(word) for sense in lexicon.senses(form)]
    spelt = {pair: lexicon.spelling(*pair) for pair in found}
    # "a way" is not what someone who typed "away" wants, though the letters are the same.
    found = [pair for pair in found if spelt[pair].casefold() == word.casefold()] or found
    # The case as typed comes first: "Turkey" the country, "was" the verb before any initials.
    found.sort(key=lambda pair: spelt[pair] != word)
    unique = {sense: form for form, sense in reversed(found)}
    return [
        _describe(lexicon, form, sense, offensive) for form, sense in found if unique[sense] == form
    ]


def antonyms(lexicon: Lexicon, senses: Array) -> Array:
    """The senses opposed to these, or else to their synonyms, or else to similar adjectives."""
    entries = lexicon.sense_entry[senses]
    found = lexicon.related("antonym", senses)
    if not len(found):
        found = lexicon.related("antonym", lexicon.members(entries))
    if not len(found):
        found = lexicon.related("antonym", lexicon.members(lexicon.related("similar", entries)))
    return found


def _describe(lexicon: Lexicon, form: int, sense: int, offensive: bool) -> Sense:
    word, entry = int(lexicon.sense_word[sense]), lexicon.sense_entry[[sense]]
    headword = lexicon.headword(sense)

    def names(senses: Iterable[int]) -> tuple[str, ...]:
        shown = (lexicon.headword(x) for x in senses if offensive or lexicon.inoffensive[x])
        return tuple(name for name in dict.fromkeys(shown) if name != headword)

    def neighbours(relation: str, backwards: bool = False) -> tuple[str, ...]:
        senses = lexicon.members(lexicon.related(relation, entry, backwards))
        return names(senses[lexicon.sense_place[senses] == 0])

    definition, examples = lexicon.gloss(sense)
    category = lexicon.entry_category[entry[0]]
    forms = [
        x for x in lexicon.inflections(word) if sense in lexicon.senses(x) and headword.islower()
    ]
    return Sense(
        word=headword,
        pos=PARTS_OF_SPEECH[lexicon.sense_pos[sense]],
        definition=definition,
        inflection=SHAPES[lexicon.form_shape[form]][1] or None,
        examples=examples,
        labels=lexicon.labels(sense),
        category=None if category == NO_CATEGORY else CATEGORIES[category],
        source=SOURCES[lexicon.entry_source[entry[0]]],
        frequency=int(lexicon.sense_zipf[sense]) / ZIPF_STEPS,
        pronunciations=tuple(ipa(lexicon.sounds.arpabet(x)) for x in lexicon.sounds.of(word)),
        forms=tuple(
            lexicon.spelling(x, sense) for x in sorted(forms, key=lambda x: lexicon.form_shape[x])
        ),
        synonyms=names(lexicon.members(entry)),
        antonyms=names(antonyms(lexicon, np.array([sense]))),
        broader=neighbours("broader"),
        narrower=neighbours("broader", backwards=True),
        similar=neighbours("similar"),
        parts=neighbours("part_of", backwards=True),
        wholes=neighbours("part_of"),
        derived=names(lexicon.related("derived", np.array([sense]))),
    )
