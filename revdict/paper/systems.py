"""The systems `word`, `sense`, `supersense` and `baseline`: from a description to rows."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice

import numpy as np

from revdict import listing
from revdict.bundle import Array, Bundle
from revdict.home import cache_folder
from revdict.lexicon import Lexicon
from revdict.paper import SPACE, TARGETS, model_part
from revdict.paper.approximate import Approximate
from revdict.paper.link import ABSENT, Link
from revdict.paper.models import Model, add_words
from revdict.paper.ranking import Nearest, Target
from revdict.paper.space import Space
from revdict.results import Hit
from revdict.selection import Selection
from revdict.steering import Steering
from revdict.text import letters


@dataclass(frozen=True)
class Question:
    """What all four systems are asked."""

    meaning: str
    encoder: str
    selection: Selection
    is_filtered: bool
    steering: Steering
    limit: int
    sort: str
    target: str | None  # a word whose rank is wanted


@dataclass(frozen=True)
class Answer:
    hits: list[Hit]
    rank: int | None = None
    note: str | None = None


def parts_needed(system: str, encoder: str) -> list[str]:
    return [SPACE, *([model_part(encoder, system)] if system in TARGETS else [])]


class Systems:
    def __init__(
        self, bundle: Bundle, lexicon: Lexicon, sentence: Callable[[str], Array], use_annoy: bool
    ) -> None:
        """`sentence` gives a text's vector from the bundle's sentence encoder."""
        self._lexicon, self._sentence, self._use_annoy = lexicon, sentence, use_annoy
        self.space = space = Space(bundle.part(SPACE))
        self.link = Link(space, lexicon)
        self.target = cache(lambda name: Target(space, name))
        self._model = cache(lambda part: Model(space, bundle.part(part)))
        stem = f"annoy-{bundle.fingerprint(SPACE)}"
        self._index = cache(lambda x: Approximate(space, x, cache_folder() / f"{stem}-{x}.ann"))

    def answer(self, system: str, question: Question) -> Answer:
        target = self.target(system if system in TARGETS else "word")
        vector = self._encode(system, question)
        if vector is None:
            return Answer([], note="no word of the description has a vector")
        vector = question.steering.apply(vector, lambda x: self._vectors(target, x))
        senses = self.link.passing(question.selection)
        nearest = Nearest(target, vector, target.passing(senses, not question.is_filtered))
        # A filter can rule out all of a short list, so it always gets the scan.
        index = self._index(target.name) if self._use_annoy and not question.is_filtered else None
        found = islice(nearest.words(question.limit, index), question.limit)
        rows = [self._row(target, point, cosine, senses) for point, cosine in found]
        hits = listing.ordered(self._lexicon, rows, question.sort)
        return Answer(hits, nearest.rank(self._words(question.target)) if question.target else None)

    def _encode(self, system: str, question: Question) -> Array | None:
        words = self.space.encode(question.meaning)
        if system not in TARGETS:
            return add_words(self.space, words) if len(words) else None
        model = self._model(model_part(question.encoder, system))
        if question.encoder == "transformer":
            return model.encode(self._sentence(question.meaning))
        return model.encode(words) if len(words) else None

    def _vectors(self, target: Target, lexicon_senses: list[int]) -> Array:
        senses = self.link.in_space(np.array(lexicon_senses, int))
        senses = senses[(senses != ABSENT) & (senses < self.space.size("sense"))]
        return self.space.vectors(target.name, self.space.points(target.name, senses))

    def _words(self, spelling: str) -> list[int]:
        """The candidates with these letters: `icecream` finds `ice cream`."""
        forms = self._lexicon.forms(spelling)
        senses = [x for form in forms for x in self._lexicon.word_senses[form]]
        written = {spelling, letters(spelling), *map(self._lexicon.headword, senses)}
        return [self.space.ids[x.lower()] for x in written if x.lower() in self.space.ids]

    def _row(self, target: Target, point: int, cosine: float, passing: Array) -> tuple[int, Hit]:
        """A point that covers several senses shows the one that the lexicon lists first."""
        word = self.space.words[target.owners[point]]
        senses = [int(self.link.in_lexicon[x]) for x in target.senses(point) if passing[x]]
        if not senses:
            return 0, Hit(word, "other", "", round(cosine, 6), word, None, (), (), "vectors")
        sense, lexicon = min(senses), self._lexicon
        form, headword = int(lexicon.sense_word[sense]), lexicon.headword(sense)
        hit = listing.hit(
            lexicon, headword if headword.lower() == word else word, form, sense, cosine
        )
        name = None if target.name == "word" else self.space.name(target.name, point)
        return form, replace(hit, sense=name)
