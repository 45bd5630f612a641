"""Group entries into words, order their senses, and find their forms and frequencies."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from wordfreq import zipf_frequency

from revdict.grammar import SHAPES
from revdict.lexicon.letters import MAX_LETTERS, order
from revdict.text import letters, tokens
from revdict_train.lexicon.inflections import Inflector
from revdict_train.sources import Entry, Lemma

_ONE_OF_MANY = re.compile(r"(?:an?|any|one) (?!.*[0-9]{3}\))")


@dataclass(slots=True)
class Sense:
    entry_id: int
    entry: Entry
    place: int
    lemma: Lemma
    zipf: float = 0.0

    @property
    def is_name(self) -> bool:
        return self.lemma.spelling != self.lemma.spelling.lower()

    @property
    def names_a_kind(self) -> bool:
        """Whether it has a plural in spite of its capital: Viking, Friday."""
        entry = self.entry
        is_person = entry.category == "noun.person" and bool(_ONE_OF_MANY.match(entry.definition))
        is_day = entry.category == "noun.time" and self.lemma.spelling.endswith("day")
        return (is_person or is_day) and self.lemma.spelling == self.lemma.spelling.capitalize()


@dataclass(slots=True)
class Form:
    letters: str
    spelling: str
    word: str  # its letters
    shape: int
    zipf: float
    senses: Sequence[Sense] = ()


def forms(entries: Sequence[Entry], inflector: Inflector) -> list[Form]:
    """All words and inflections, in the order of their ids."""
    by_word: defaultdict[str, list[Sense]] = defaultdict(list)
    for entry_id, entry in enumerate(entries):
        for place, lemma in enumerate(entry.lemmas):
            if 0 < len(word := letters(lemma.spelling)) <= MAX_LETTERS:
                by_word[word].append(Sense(entry_id, entry, place, lemma))
    found = []
    for word, senses in by_word.items():
        _estimate_frequencies(senses)
        senses = _commonest_first(senses)
        zipf = max(sense.zipf for sense in senses)
        found.append(Form(word, senses[0].lemma.spelling, word, 0, zipf, senses))
        found += _inflections(word, senses, inflector)
    return sorted(found, key=lambda form: (order(form.letters), form.shape, form.word))


def _estimate_frequencies(senses: list[Sense]) -> None:
    """Mend wordfreq's two blind spots: it ignores case, and rates a phrase by its words alone."""
    uses: Counter[bool] = Counter()
    for sense in senses:
        uses[sense.is_name] += 1 + sense.lemma.count
    in_use = len({s.entry.source for s in senses}) > 1 or any(s.lemma.count for s in senses)
    for sense in senses:
        sense.zipf = zipf_frequency(sense.lemma.spelling, "en")
        if extra_words := len(tokens(sense.lemma.spelling)) - 1:
            sense.zipf = min(sense.zipf - 1 - 0.3 * extra_words, 3.0) - (0 if in_use else 1)
        elif sense.is_name and (uses[True] < uses[False] or (uses[False] and sense.zipf > 5.5)):
            sense.zipf = min(sense.zipf - 1, 3.5)
        sense.zipf = max(sense.zipf, 0.0)


def _commonest_first(senses: list[Sense]) -> list[Sense]:
    """By spelling, part of speech and rank, with one sense for each entry."""
    uses: Counter[str] = Counter()
    for sense in senses:
        uses[sense.entry.pos] += 1 + sense.lemma.count
    ordered = sorted(
        senses,
        key=lambda s: (-s.zipf, -uses[s.entry.pos], s.entry.pos, s.lemma.rank or 999, s.place),
    )
    unique: dict[int, Sense] = {}
    for sense in ordered:
        unique.setdefault(sense.entry_id, sense)
    return list(unique.values())


def _inflections(word: str, senses: list[Sense], inflector: Inflector) -> Iterator[Form]:
    seen = set()
    for sense in senses:
        spelling, pos = sense.lemma.spelling, sense.entry.pos
        is_phrase = len(tokens(spelling)) > 1
        # Most of WordNet's noun phrases name species or fields, and need no plural.
        if (
            (sense.is_name and not sense.names_a_kind)
            or (spelling, pos) in seen
            or (is_phrase and pos == "noun" and sense.zipf <= 2)
        ):
            continue
        seen.add((spelling, pos))
        for inflection, form in inflector.forms(spelling.lower(), pos):
            form = form.capitalize() if sense.is_name else form
            key = letters(form)
            if (key, inflection) not in seen and key != word and len(key) <= MAX_LETTERS:
                seen.add((key, inflection))
                zipf = min(zipf_frequency(form, "en"), sense.zipf + (-0.5 if is_phrase else 1))
                yield Form(key, form, word, SHAPES.index((pos, inflection)), max(zipf, 0.0))
