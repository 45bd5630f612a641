"""WordNet's relations, from some senses to others."""

import numpy as np

from revdict.bundle import Array
from revdict.lexicon import Lexicon

# Each as the lexicon stores it between entries, and whether it is followed backwards.
_BETWEEN_ENTRIES = {
    "broader": ("broader", False),
    "narrower": ("broader", True),
    "similar": ("similar", False),
    "parts": ("part_of", True),
    "wholes": ("part_of", False),
}

RELATIONS = ("synonyms", "antonyms", *_BETWEEN_ENTRIES, "derived")


def related(lexicon: Lexicon, relation: str, senses: Array) -> Array:
    entries = lexicon.sense_entry[senses]
    if relation == "synonyms":
        return lexicon.members(entries)
    if relation == "antonyms":
        return antonyms(lexicon, senses)
    if relation == "derived":
        return lexicon.related("derived", senses)
    stored, backwards = _BETWEEN_ENTRIES[relation]
    return lexicon.members(lexicon.related(stored, entries, backwards))


def antonyms(lexicon: Lexicon, senses: Array) -> Array:
    """The senses opposed to these, or else to their synonyms, or else to similar adjectives."""
    found = lexicon.related("antonym", senses)
    for relation in ("synonyms", "similar"):
        if not len(found):
            found = lexicon.related("antonym", related(lexicon, relation, senses))
    return found


def heads(lexicon: Lexicon, relation: str, sense: int) -> Array:
    """As `related`, but a whole entry is named by its first word only."""
    senses = related(lexicon, relation, np.array([sense]))
    return senses[lexicon.sense_place[senses] == 0] if relation in _BETWEEN_ENTRIES else senses
