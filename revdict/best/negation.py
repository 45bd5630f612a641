"""Negated descriptions. "Not able to be seen" is near both *invisible* and *visible*, so the
affirmative is searched too: its answers are wrong, and their antonyms are likely right."""

import re
from dataclasses import replace

import numpy as np

from revdict.lexicon import Lexicon
from revdict.relations import antonyms
from revdict.selection import Ranking

_AFFIRMATIVES = {
    r"can ?not|can'?t": "can",
    r"unable": "able",
    r"impossible": "possible",
    r"incapable": "capable",
    r"^(?:without|lacking(?: in)?|(?:having|with) no)": "having",
    r"(?:does |do )?not|(?:does|do|is)n'?t|never": "",
    r"^(?:an? |the )?(?:opposite|antonyms?) (?:of|to|for)": "",
}
_NEGATION = re.compile("|".join(rf"\b({wording})\b" for wording in _AFFIRMATIVES))
# In a longer description, or one of several clauses, the negation is only a detail.
_MOST_WORDS = 7
_CLAUSE_BREAK = re.compile(r"[,;:]| (?:but|and|-) ")

# Chosen on the negated rows of the ranker's descriptions and the development sets.
_DOUBT = 3.0
_ANTONYM_SHARE = 0.3
_ANSWERS_REVERSED = 3


def affirmative(text: str) -> str:
    """`text` without its negation, or "" unless one negation governs all of it."""
    text = text.lower()
    found = list(_NEGATION.finditer(text))
    if len(found) != 1 or text.count(" ") >= _MOST_WORDS or _CLAUSE_BREAK.search(text):
        return ""
    replacement = list(_AFFIRMATIVES.values())[(found[0].lastindex or 1) - 1]
    return " ".join(_NEGATION.sub(replacement, text).split())


def contrast(lexicon: Lexicon, negated: Ranking, affirmed: Ranking) -> Ranking:
    """`negated`, reordered in the light of what answers the affirmative."""
    fits_affirmative = np.zeros(len(lexicon.letters), np.float32)
    fits_affirmative[affirmed.forms] = affirmed.scores
    scores = negated.scores**2 / (negated.scores + _DOUBT * fits_affirmative[negated.forms])
    for sense, score in zip(affirmed.senses[:_ANSWERS_REVERSED], affirmed.scores, strict=False):
        opposed = np.isin(negated.forms, lexicon.sense_word[antonyms(lexicon, np.array([sense]))])
        # An affirmative search can find the negative word too, whose antonym is the wrong one.
        its_own = negated.scores[negated.forms == lexicon.sense_word[sense]].sum()
        scores += opposed * _ANTONYM_SHARE * max(score - its_own / 2, 0) / max(opposed.sum(), 1)
    order = np.argsort(-scores, kind="stable")
    return replace(
        negated,
        forms=negated.forms[order],
        senses=negated.senses[order],
        scores=scores[order] / scores.sum(),
    )
