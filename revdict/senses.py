"""Looking a word up: its senses and their relations."""

from dataclasses import dataclass

import numpy as np
from anyascii import anyascii

from revdict.grammar import CATEGORIES, PARTS_OF_SPEECH, SHAPES
from revdict.lexicon import NO_CATEGORY, ZIPF_STEPS, Lexicon
from revdict.lexicon.sounds import ipa
from revdict.paper.link import ABSENT, Link
from revdict.relations import RELATIONS, heads
from revdict.results import Hit, source_tags, tagged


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
    name: str | None  # in WordNet 3.0, such as "crane.n.04"
    biasing_words: tuple[str, ...]  # DeConf's, strongest first

    @property
    def explained(self) -> str:
        """The definition, after its labels and any source that is worth a mark."""
        return tagged([*source_tags(self.source), *self.labels], self.definition)

    def matches(self, hit: Hit) -> bool:
        """Whether this is the sense that a search matched."""
        return (self.pos, self.definition, self.source) == (hit.pos, hit.definition, hit.source)

    @property
    def relations(self) -> dict[str, tuple[str, ...]]:
        """Those that have any word."""
        return {name: words for name in RELATIONS if (words := getattr(self, name))}


@dataclass(frozen=True)
class Facts:
    word: str
    definitions: tuple[tuple[str, str], ...]  # each with its part of speech first
    frequency: float  # Zipf; 0 when unknown
    arpabet: str | None
    syllables: int | None


def look_up(lexicon: Lexicon, link: Link | None, word: str, offensive: bool) -> list[Sense]:
    """Every sense of `word` itself. `offensive` governs only the other words that are named."""
    return [_describe(lexicon, link, *pair, offensive) for pair in _find(lexicon, word)]


def facts(lexicon: Lexicon, word: str) -> Facts | None:
    found = _find(lexicon, word)
    if not found:
        return None
    form, first = found[0]
    arpabet = next(map(lexicon.sounds.arpabet, lexicon.sounds.of(form)), None)
    return Facts(
        word=lexicon.spelling(form, first),
        definitions=tuple(
            (PARTS_OF_SPEECH[lexicon.sense_pos[x]], tagged(lexicon.labels(x), lexicon.gloss(x)[0]))
            for _, x in found
        ),
        frequency=int(lexicon.form_zipf[form]) / ZIPF_STEPS,
        arpabet=arpabet,
        syllables=sum(map(str.isdigit, arpabet)) if arpabet else None,
    )


def _find(lexicon: Lexicon, word: str) -> list[tuple[int, int]]:
    """Each sense once, with the form that leads to it."""
    found = [(form, sense) for form in lexicon.forms(word) for sense in lexicon.senses(form)]
    spelt = {pair: anyascii(lexicon.spelling(*pair)) for pair in found}
    # "a way" is not what someone who typed "away" wants, though the letters are the same.
    found = [pair for pair in found if spelt[pair].casefold() == word.casefold()] or found
    # The case as typed comes first: "Turkey" the country, "was" the verb before any initials.
    found.sort(key=lambda pair: spelt[pair] != word)
    unique = {sense: form for form, sense in reversed(found)}
    return [(form, sense) for form, sense in found if unique[sense] == form]


def _describe(lexicon: Lexicon, link: Link | None, form: int, sense: int, offensive: bool) -> Sense:
    word, headword = int(lexicon.sense_word[sense]), lexicon.headword(sense)

    def names(relation: str) -> tuple[str, ...]:
        senses = heads(lexicon, relation, sense)
        shown = (lexicon.headword(x) for x in senses if offensive or lexicon.inoffensive[x])
        return tuple(name for name in dict.fromkeys(shown) if name != headword)

    definition, examples = lexicon.gloss(sense)
    category = lexicon.entry_category[lexicon.sense_entry[sense]]
    forms = [
        x for x in lexicon.inflections(word) if sense in lexicon.senses(x) and headword.islower()
    ]
    name, biasing_words = None, tuple[str, ...]()
    if link and (point := int(link.in_space(np.array([sense]))[0])) != ABSENT:
        name, biasing_words = link.space.name("sense", point), link.biasing_words(point, offensive)
    return Sense(
        word=headword,
        pos=PARTS_OF_SPEECH[lexicon.sense_pos[sense]],
        definition=definition,
        inflection=SHAPES[lexicon.form_shape[form]][1] or None,
        examples=examples,
        labels=lexicon.labels(sense),
        category=None if category == NO_CATEGORY else CATEGORIES[category],
        source=lexicon.source(sense),
        frequency=int(lexicon.sense_zipf[sense]) / ZIPF_STEPS,
        pronunciations=tuple(ipa(lexicon.sounds.arpabet(x)) for x in lexicon.sounds.of(word)),
        forms=tuple(
            lexicon.spelling(x, sense) for x in sorted(forms, key=lambda x: lexicon.form_shape[x])
        ),
        name=name,
        biasing_words=biasing_words,
        **{relation: names(relation) for relation in RELATIONS},
    )
