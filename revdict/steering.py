"""Move a search towards some words and away from others."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from revdict.bundle import Array
from revdict.hill.deconf import unit

_STRENGTH = 0.5


@dataclass(frozen=True)
class Steering:
    """Each word is given as its senses."""

    towards: Sequence[Sequence[int]] = ()
    away: Sequence[Sequence[int]] = ()
    topic: str = ""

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
                    vector = vector + sign * _STRENGTH / len(words) ** 0.5 * particular
        return unit(vector)
