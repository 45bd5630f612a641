"""Spelling correction: the likeliest meant word, by frequency, kind of slip and context."""

import math
import re
from functools import cache

import numpy as np

from revdict.best.index import Index
from revdict.lexicon import Lexicon, Standing
from revdict.text import FUNCTION_WORDS, term, tokens

_WORD = re.compile(r"(?<![\w'])[A-Za-z]{3,24}(?![\w'])")
_MOST_CORRECTIONS = 30

# In units of Zipf frequency. Chosen on the ranker's descriptions, with and without made-up typos.
_EDIT_COST = 2.0
_COMMON_SLIP_DISCOUNT = 0.8
_UNSEEN_ZIPF = -0.5
_BENEFIT_OF_DOUBT = {Standing.SEEN: -0.5, Standing.PRONOUNCED: 0.7}
_CAPITAL_BENEFIT = 1.5


class Speller:
    def __init__(self, lexicon: Lexicon, index: Index) -> None:
        self._lexicon, self._index = lexicon, index
        self._listed = cache(lexicon.listed_tokens)

    def correct(self, text: str) -> tuple[str, tuple[tuple[str, str], ...]]:
        """`text` corrected, and each change as (typed, meant)."""
        changes: dict[str, str] = {}
        doubted: set[str] = set()

        def replace(found: re.Match[str]) -> str:
            typed = found[0].lower()
            zipf, standing = self._lexicon.token(typed)
            if (
                standing is not Standing.LISTED
                and typed not in doubted
                and len(doubted) < _MOST_CORRECTIONS
            ):
                doubted.add(typed)
                before, after = text[: found.start()], text[found.end() :]
                is_name = found[0].istitle() and re.search(r"[\w,] \W?$", before[-3:]) is not None
                bar = (
                    (zipf or _UNSEEN_ZIPF)
                    + _BENEFIT_OF_DOUBT[standing]
                    + _CAPITAL_BENEFIT * is_name
                )
                options = {x: odds for x, odds in self.options(typed).items() if odds > bar}
                if options:
                    changes[typed] = self._in_context(options, tokens(before), tokens(after))
            return changes.get(typed, found[0])

        return _WORD.sub(replace, text), tuple(changes.items())

    def options(self, typed: str) -> dict[str, float]:
        """Listed tokens near `typed`, each with its frequency less the cost of the slip."""
        import jellyfish
        from rapidfuzz import distance, process

        reach = 1 if len(typed) < 5 else 2
        sound = jellyfish.metaphone(typed)
        options = {}
        for length in range(len(typed) - reach, len(typed) + reach + 1):
            near = process.extract(
                typed,
                self._listed(length),
                scorer=distance.OSA.distance,
                score_cutoff=reach,
                limit=None,
            )
            for token, edits, _ in near:
                is_common_slip = (
                    sorted(token) == sorted(typed) or jellyfish.metaphone(token) == sound
                )
                cost = (
                    _EDIT_COST * edits
                    - _COMMON_SLIP_DISCOUNT * is_common_slip
                    + 0.5 * (token[0] != typed[0])
                )
                options[token] = self._lexicon.token(token)[0] - cost
        return options

    def _in_context(self, options: dict[str, float], before: list[str], after: list[str]) -> str:
        """Prefer the option that the dictionary's own glosses use beside these words."""
        top = max(options.values())
        close = sorted((x for x in options if options[x] > top - 2.5), key=lambda x: -options[x])[
            :8
        ]
        if len(close) == 1:
            return close[0]
        stream = self._index.glosses.values
        nearby = [term(x) for x in before[-4:] + after[:4] if x not in FUNCTION_WORDS]
        counts = self._index.term_rows

        def fit(token: str) -> float:
            places = np.flatnonzero(stream[4:-4] == term(token))[:2000] + 4
            beside = [
                (term(x), stream[places + step])
                for step, near in ((-1, before[-1:]), (1, after[:1]))
                for x in near
            ]
            window = stream[places[:, None] + np.array([-4, -3, -2, -1, 1, 2, 3, 4])].ravel()
            evidence = 0.0
            for wanted, seen in beside + [(wanted, window) for wanted in nearby]:
                expected = len(seen) * (counts[wanted] + 1) / len(stream)
                evidence += math.log10((np.count_nonzero(seen == wanted) + 0.5) / (expected + 0.5))
            return options[token] + evidence

        return max(close, key=fit)
