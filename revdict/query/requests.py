"""Queries that name a word and ask for a relative of it: its opposite, or one of its forms."""

import re
from dataclasses import dataclass, field

import numpy as np

from revdict.grammar import SHAPES
from revdict.lexicon import SHAPE_POS, ZIPF_STEPS, Lexicon
from revdict.relations import antonyms

_OPPOSITE = re.compile(
    r"(?:an? |the )?(?:exact |complete )?(?:opposite|antonyms?|reverse) (?:of|to|for) "
    r"(?:being )?(.+)|not (?:at all |very )?(\S+)"
)
_INFLECTIONS = {
    "plural": r"more than (?:one|1)|(?:the )?plural (?:form )?(?:of|for)|two or more|multiple",
    "past": r"(?:the )?past (?:tense |participle |form )?(?:of|for)",
    "present participle": r"(?:the )?(?:present participle|gerund|-?ing form) of",
    "comparative": r"(?:the )?comparative (?:form )?of",
    "superlative": r"(?:the )?superlative (?:form )?of",
}
_INFLECTED = {kind: re.compile(rf"(?:{wording}) (.+)") for kind, wording in _INFLECTIONS.items()}
_PARTICIPLE = re.compile(r"(?:[erw]n|ne|u(?:m|n|ng|nk))$")
_UNUSED_FORM_GAP = 1.8  # Zipf frequency


@dataclass(frozen=True)
class Request:
    """What the lexicon alone can say about a description."""

    answers: list[int] = field(default_factory=list)  # forms that are certainly right
    unwanted: list[str] = field(default_factory=list)  # words that are certainly wrong
    opposites: list[int] = field(default_factory=list)  # senses to move towards
    opposed: list[int] = field(default_factory=list)  # senses to move away from


def understand(lexicon: Lexicon, meaning: str) -> Request:
    meaning = meaning.lower()
    for kind, wording in _INFLECTED.items():
        if asked := wording.fullmatch(meaning):
            return Request(
                answers=_inflect(lexicon, lexicon.named(asked[1]), kind, "participle" in meaning)
            )
    if (asked := _OPPOSITE.fullmatch(meaning)) and (word := lexicon.named(asked[1] or asked[2])):
        opposed = lexicon.senses_of(word)
        opposites = antonyms(lexicon, np.array(opposed)).tolist()
        return Request(unwanted=[word], opposites=opposites, opposed=opposed)
    # Nobody is looking for the very word that they typed.
    return Request(unwanted=[word] if (word := lexicon.named(meaning)) else [])


def _inflect(lexicon: Lexicon, word: str, kind: str, participle: bool) -> list[int]:
    """The forms of `word` of one kind, the likeliest first."""
    family = lexicon.family(word)
    shape = next(number for number, (_, inflection) in enumerate(SHAPES) if inflection == kind)
    forms = [form for form in family if lexicon.form_shape[form] == shape]
    forms.sort(key=lambda form: -int(lexicon.form_zipf[form]))
    if kind == "past":
        forms.sort(key=lambda form: bool(_PARTICIPLE.search(lexicon.letters[form])) != participle)
    # A word with no such form in real use stays as it is: sheep, put.
    has_pos = any(lexicon.sense_pos[sense] == SHAPE_POS[shape] for sense in lexicon.senses_of(word))
    if has_pos and kind in ("plural", "past"):
        commonest = int(lexicon.form_zipf[forms].max(initial=0))
        if commonest < int(lexicon.form_zipf[family[0]]) - _UNUSED_FORM_GAP * ZIPF_STEPS:
            return [family[0], *forms]
    return forms
