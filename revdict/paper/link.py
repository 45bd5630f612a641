"""Which of the space's senses is which of the lexicon's. Each knows WordNet's identifiers."""

from functools import cached_property

import numpy as np

from revdict.bundle import Array
from revdict.lexicon import Lexicon
from revdict.paper.space import PLACES, Space, synset_key
from revdict.selection import Selection

ABSENT = -1


class Link:
    def __init__(self, space: Space, lexicon: Lexicon) -> None:
        self.space, self.lexicon = space, lexicon
        self._places, self._place_senses = space.arrays["places"]

    def in_space(self, senses: Array) -> Array:
        """Each of the lexicon's `senses` as the space's, or ABSENT."""
        places = self._place_of(senses)
        rows = np.searchsorted(self._places, places).clip(max=len(self._places) - 1)
        return np.where(self._places[rows] == places, self._place_senses[rows], ABSENT)

    @cached_property
    def in_lexicon(self) -> Array:
        """Each of the space's senses as the lexicon's, or ABSENT."""
        places = self._place_of(np.arange(len(self.lexicon.sense_entry)))
        order = np.argsort(places)
        senses = order.take(np.searchsorted(places[order], self._places), mode="clip")
        found = places[senses] == self._places
        table = np.full(len(self.space.sense_word), ABSENT)
        table[self._place_senses[found]] = senses[found]
        return table

    def passing(self, selection: Selection) -> Array:
        """Which of the candidates' senses may be shown."""
        senses = self.in_lexicon[: self.space.size("sense")]
        passes: Array = selection.senses.take(senses) & (senses != ABSENT)
        passes &= selection.forms.take(self._forms)
        return passes

    @cached_property
    def offensive_words(self) -> Array:
        """Which of the space's words have only offensive senses."""
        counts = self.space.word_senses.lengths
        offensive = ~self.lexicon.inoffensive.take(self.in_lexicon) & (self.in_lexicon != ABSENT)
        only: Array = np.bincount(self.space.sense_word[offensive], minlength=len(counts)) == counts
        only &= counts > 0
        return only

    def biasing_words(self, sense: int, offensive: bool) -> tuple[str, ...]:
        words = self.space.biasing_words(sense)
        shown = words if offensive else words[~self.offensive_words[words]]
        return tuple(self.space.words[word] for word in shown)

    @cached_property
    def _forms(self) -> Array:
        return self.lexicon.sense_word.take(self.in_lexicon[: self.space.size("sense")])

    def _place_of(self, senses: Array) -> Array:
        lexicon = self.lexicon
        offsets = lexicon.entry_offset[lexicon.sense_entry[senses]]
        places = synset_key(offsets, lexicon.sense_pos[senses]) * PLACES
        return np.where(offsets > 0, places + lexicon.sense_place[senses], -1).astype(np.int32)
