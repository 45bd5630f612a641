"""A word's one vector beside its senses' vectors, and what lies near each."""

from dataclasses import dataclass, field, replace
from itertools import islice

import numpy as np

from revdict.bundle import Array
from revdict.paper.ranking import Nearest
from revdict.paper.systems import Systems
from revdict.query.filters import select

_LOOKED_AT = 100


@dataclass(frozen=True)
class Point:
    """A word, or one sense of it, in the space that they share."""

    word: str
    sense: str | None  # such as "crane.n.04"; None for the word's own vector
    definition: str
    vector: Array = field(repr=False, compare=False)
    biasing_words: tuple[str, ...] = ()
    # Nearest first. A sense has only those that are nearer to it than to the word's other senses.
    neighbours: tuple["Point", ...] = ()


def points(systems: Systems, word: str, neighbours: int) -> list[Point]:
    space, link, lexicon = systems.space, systems.link, systems.link.lexicon
    number = space.ids.get(word.lower(), space.candidates)
    if number >= space.candidates:
        return []
    shown = link.passing(select(lexicon, (), lexicon.family(word), False))
    senses = [x for x in space.word_senses[number] if link.in_lexicon[x] >= 0]
    senses.sort(key=lambda sense: int(link.in_lexicon[sense]))
    rivals = space.vectors("sense", np.array(senses, int))

    def describe(target: str, point: int) -> Point:
        [vector] = space.vectors(target, np.array([point]))
        if target == "word":
            return Point(space.words[point], None, "", vector)
        names = space.words[space.sense_word[point]], space.name(target, point)
        definition = lexicon.gloss(link.in_lexicon[point])[0]
        return Point(*names, definition, vector, link.biasing_words(point, False))

    def with_neighbours(target: str, point: int) -> Point:
        centre, within = describe(target, point), systems.target(target)
        nearest = Nearest(within, centre.vector, within.passing(shown, False))
        near = np.array([x for x, _ in islice(nearest.words(_LOOKED_AT), _LOOKED_AT)], int)
        if target == "sense":
            # All the senses share the word's own vector, and so its neighbours.
            cosines = space.vectors(target, near) @ rivals.T
            near = near[cosines.argmax(1) == senses.index(point)]
        return replace(centre, neighbours=tuple(describe(target, x) for x in near[:neighbours]))

    return [with_neighbours("word", number), *(with_neighbours("sense", x) for x in senses)]
