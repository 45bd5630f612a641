"""Spelling correction: the likeliest meant word, by frequency, kind of slip and context."""

import math
import re

import numpy as np

from revdict.best.index import Index
from revdict.lexicon import Lexicon, Standing
from revdict.text import FUNCTION_WORDS, term, tokens
from revdict.variants import skeleton

_WORD = re.compile(r"(?<![\w'])[A-Za-z]{3,24}(?![\w'])")
_CONTRACTION = re.compile(
    r"(?:you|they|we|he|she|it|that|there|who|what)(?:re|ve|d|ll|s)"
    r"|(?:do|does|did|is|was|are|were|has|have|had|could|would|should|must)nt"
)
_COINAGE = re.compile(r"(.{3,})(?:s|y|ish|like)")
_MOST_DOUBTS = 30
_MOST_RIVALS = 6
_NEARBY = np.array([-4, -3, -2, -1, 1, 2, 3, 4])

# In units of Zipf frequency. Checked on the ranker's descriptions, with and without made-up typos.
_EDIT_COST = 2.0
_FIRST_LETTER_COST = 0.5
_SWAP_DISCOUNT = 0.8
_SAME_SOUND_SHARE = 0.45
_UNSEEN_ZIPF = -0.5
_BENEFIT_OF_DOUBT = {Standing.SEEN: -0.3, Standing.PRONOUNCED: 0.7}
_CAPITAL_BENEFIT = 1.5
_RIVAL_RANGE = 2.5


def near_tokens(lexicon: Lexicon, typed: str) -> dict[str, int]:
    """Listed tokens within a slip or two of `typed`, and the number of edits to each."""
    # Imported here, since a query with no slip in it should not pay for it.
    from rapidfuzz import distance, process

    reach, scorer = 1 if len(typed) < 5 else 2, distance.OSA.distance
    return {
        token: int(edits)
        for length in range(len(typed) - reach, min(len(typed) + reach, 40) + 1)
        for token, edits, _ in process.extract(
            typed, lexicon.listed_tokens(length), scorer=scorer, score_cutoff=reach, limit=None
        )
    }


def spelt_by_ear(lexicon: Lexicon, typed: str) -> list[str]:
    """Listed tokens that `typed` could be read aloud as, likeliest first."""
    from jellyfish import metaphone
    from rapidfuzz import distance, process

    sound, scorer, odds = metaphone(typed.replace("kw", "qu")), distance.OSA.distance, {}
    reach = min(len(typed) * 3 // 4, 6)
    for length in range(len(typed) - 2, len(typed) + 4):
        listed = lexicon.listed_tokens(length)
        near = process.extract(typed, listed, scorer=scorer, score_cutoff=reach, limit=None)
        for token, _, _ in near:
            if sound in (metaphone(token), metaphone(token.replace("ch", "k").replace("ps", "s"))):
                edits = scorer(skeleton(typed), skeleton(token))
                odds[token] = lexicon.token(token)[0] - _EDIT_COST * edits
    return sorted(odds, key=lambda token: -odds[token])


class Speller:
    def __init__(self, lexicon: Lexicon, index: Index) -> None:
        self._lexicon, self._index = lexicon, index

    def correct(self, text: str) -> tuple[str, tuple[tuple[str, str], ...]]:
        """`text` corrected, and each change as (typed, meant)."""
        doubts: dict[str, str | None] = {}

        def replace(found: re.Match[str]) -> str:
            typed = found[0].lower()
            if typed not in doubts and len(doubts) < _MOST_DOUBTS and not self._is_known(typed):
                doubts[typed] = self._meant(found[0], text[: found.start()], text[found.end() :])
            return doubts.get(typed) or found[0]

        corrected = _WORD.sub(replace, text)
        return corrected, tuple((typed, meant) for typed, meant in doubts.items() if meant)

    def options(self, typed: str) -> dict[str, float]:
        """Listed tokens near `typed`, each with its frequency less the cost of the slip."""
        from jellyfish import metaphone

        sound, options = metaphone(typed), {}
        for token, edits in near_tokens(self._lexicon, typed).items():
            cost = _EDIT_COST * edits
            if metaphone(token) == sound:
                cost *= _SAME_SOUND_SHARE
            elif sorted(token) == sorted(typed):
                cost -= _SWAP_DISCOUNT
            cost += _FIRST_LETTER_COST * (token[:1] != typed[:1])
            options[token] = self._lexicon.token(token)[0] - cost
        return options

    def _is_known(self, typed: str) -> bool:
        return self._lexicon.token(typed)[1] is Standing.LISTED

    def _meant(self, word: str, before: str, after: str) -> str | None:
        """A correction, if one is likelier than `word` being a name or a rarity."""
        typed = word.lower()
        zipf, standing = self._lexicon.token(typed)
        # "bedcover" is a headword but for a space, and "youre" a word but for an apostrophe.
        if self._lexicon.forms(typed) or _CONTRACTION.fullmatch(typed):
            return None
        # People coin "orangey" and "internals" freely, and no dictionary lists them all.
        if (
            zipf
            and (coined := _COINAGE.fullmatch(typed))
            and self._lexicon.token(coined[1])[0] >= 3
        ):
            return None
        bar = (zipf or _UNSEEN_ZIPF) + _BENEFIT_OF_DOUBT[standing]
        rest = before + after
        if not word.islower() and rest != rest.upper():
            opens_sentence = not re.search(r"[\w,] \W?$", before[-3:])
            bar += _CAPITAL_BENEFIT / (3 if opens_sentence else 1) * (2 if word.isupper() else 1)
        options = self.options(typed)
        bar = max(bar, max(options.values(), default=bar) - _RIVAL_RANGE)
        rivals = sorted((x for x in options if options[x] > bar), key=lambda x: -options[x])
        if len(rivals) < 2:
            return rivals[0] if rivals else None
        context = tokens(before)[-4:], tokens(after)[:4]
        return max(rivals[:_MOST_RIVALS], key=lambda x: options[x] + self._fit(x, *context))

    def _fit(self, token: str, before: list[str], after: list[str]) -> float:
        """How much more often than chance the glosses use `token` beside these words, as a log."""
        stream = self._index.glosses.values
        places = np.flatnonzero(stream[4:-4] == term(token))[:2000] + 4
        around = stream[places[:, None] + _NEARBY]
        checks = [(word, around[:, 3]) for word in before[-1:]]
        checks += [(word, around[:, 4]) for word in after[:1]]
        checks += [(word, around) for word in before + after if word not in FUNCTION_WORDS]
        fit = 0.0
        for word, seen in checks:
            expected = seen.size * (self._index.term_rows[term(word)] + 1) / len(stream)
            fit += math.log10((np.count_nonzero(seen == term(word)) + 0.5) / (expected + 0.5))
        return fit
