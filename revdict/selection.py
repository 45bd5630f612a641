"""What a search may return, once its filters are applied."""

from dataclasses import dataclass

import numpy as np

from revdict.bundle import Array
from revdict.lexicon import SHAPE_POS, Lexicon


@dataclass(frozen=True)
class Selection:
    forms: Array  # which forms pass
    senses: Array  # which senses pass, and belong to a form that does

    @classmethod
    def of(cls, lexicon: Lexicon, forms: Array, senses: Array) -> "Selection":
        """Narrow `senses` to those that one of `forms` can express."""
        # For each word, a bit for each part of speech in which it has a form that passes.
        open_pos = forms.view(np.uint8) * np.uint8(255)
        inflected = lexicon.inflection_form.compress(forms.take(lexicon.inflection_form))
        bits = np.uint8(1) << SHAPE_POS.take(lexicon.form_shape.take(inflected))
        np.bitwise_or.at(open_pos, lexicon.form_word.take(inflected), bits)
        expressed = (open_pos.take(lexicon.sense_word) >> lexicon.sense_pos) & 1
        return cls(forms, senses & expressed.view(bool))

    def answerable(self, lexicon: Lexicon) -> Array:
        """The forms that pass and have a sense that passes."""
        words = np.flatnonzero(lexicon.word_senses.lengths)
        open_pos = np.zeros(len(self.forms), np.uint8)
        bits = self.senses.view(np.uint8) << lexicon.sense_pos
        open_pos[words] = np.bitwise_or.reduceat(bits, lexicon.word_senses.starts[words])
        inflected = lexicon.inflection_form
        needed = np.uint8(1) << SHAPE_POS.take(lexicon.form_shape.take(inflected))
        open_pos[inflected] = open_pos.take(lexicon.form_word.take(inflected)) & needed
        passes: Array = self.forms & (open_pos > 0)
        return passes


@dataclass(frozen=True)
class Ranking:
    """Answers, best first: each one's form, the sense that matched, and its score."""

    forms: Array
    senses: Array
    scores: Array
    is_whole: bool  # whether nothing that passes was left out
