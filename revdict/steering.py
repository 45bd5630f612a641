"""Move a search towards some words and away from others."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from revdict.bundle import Array
from revdict.hill.deconf import unit

# The encoder already reads "the opposite of", so a word's antonyms need pull only half as hard.
BY_REQUEST, BY_ANTONYMS = 0.7, 0.35


@dataclass(frozen=True)
class Steering:
    """Each word is given as its senses."""

    towards: Sequence[Sequence[int]] = ()
    away: Sequence[Sequence[int]] = ()
    topic: str = ""
    strength: float = BY_REQUEST

    def apply(self, start: Array, vectors: Callable[[list[int]], Array]) -> Array:
        """`vectors` gives the unit vectors of those senses that have one."""
        vector = start
        for words, sign in ((self.towards, 1), (self.away, -1)):
            for senses in words:
                # Of a word's senses, the user means the one nearest the description. What it
                # shares with the description says nothing new, so only the rest of it steers.
                if len(options := vectors(list(senses))):
                    shared = options @ start
                    particular = options[shared.argmax()] - shared.max() * start
                    vector = vector + sign * self.strength / len(words) ** 0.5 * particular
        return unit(vector)
