"""Spellings of one word: colour and color, worshipper and worshiper."""

import re
from functools import lru_cache

import numpy as np

from revdict.best.index import Index
from revdict.grammar import SOURCES
from revdict.lexicon import NO_CATEGORY, Lexicon
from revdict.text import letters

# Each rewriting keeps the sound, so words that merely look alike stay apart.
_REWRITINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"u?gh(?=[nt])|(?<=g)h|^k(?=n)|^p(?=[ns])|^w(?=r)", ""),
        (r"(?<=.)ou(?=[rl])", "o"),
        (r"[ao]e", "e"),
        (r"(?<=[^aeiou])re(?=s?$)", "er"),
        (r"(?<=[ao]g)ue(?=s?$)", ""),
        (r"ph", "f"),
        (r"z|(?<!^s)c(?=[eiy])", "s"),
        (r"que$|[cq]", "k"),
        (r"[ae]y$|ie$|y", "i"),
        (r"(.)\1", r"\1"),
        (r"(?<=..)e(?=ment|abl|ing|$)", ""),
    ]
]
_VOWELS = str.maketrans("", "", "aeiou")
# Below this length, a different vowel is likelier to make another word: flip and flop.
_LONG_WORD = 7
_NEAR_MEANING, _SAME_MEANING = 0.3, 0.6  # cosines between two entries' signs

Answer = tuple[int, int]  # a form and its matched sense


@lru_cache(maxsize=1 << 12)
def skeleton(spelling: str) -> str:
    """What a word's spellings have in common. Unrelated words can share it too (four and for)."""
    bare = letters(spelling)
    for pattern, replacement in _REWRITINGS:
        bare = pattern.sub(replacement, bare)
    return bare


def consonants(bare: str) -> str:
    """A skeleton's consonants. Only answers that have the same ones can be variants."""
    return bare.translate(_VOWELS)


def are_variants(lexicon: Lexicon, index: Index, first: Answer, second: Answer) -> bool:
    """Whether two answers with the same consonants are said alike and mean the same."""
    forms, senses = zip(first, second, strict=True)
    if len({*lexicon.form_shape[list(forms)]}) > 1 or len({*lexicon.sense_pos[list(senses)]}) > 1:
        return False
    # Terms that a user lists apart are distinct, however alike: Type I and Type II.
    if (lexicon.entry_source[lexicon.sense_entry[list(senses)]] >= len(SOURCES)).any():
        return False
    one, other = (lexicon.letters[form] for form in forms)
    same_skeleton = skeleton(one) == skeleton(other)
    entries = lexicon.sense_entry[list(senses)]
    likeness = np.dot(*index.vectors(entries))
    ours, theirs = (_synsets(lexicon, form) for form in forms)
    # Sharing one sense of many makes only synonyms: mode and mood.
    mostly_shared = 2 * len(ours & theirs) > min(len(ours), len(theirs))
    if mostly_shared and (entries[0] in theirs or likeness >= _NEAR_MEANING):
        said, heard = (set(map(lexicon.sounds.arpabet, lexicon.sounds.of(form))) for form in forms)
        return same_skeleton or min(len(one), len(other)) >= _LONG_WORD or bool(said & heard)
    return same_skeleton and bool(likeness >= _SAME_MEANING)


def _synsets(lexicon: Lexicon, form: int) -> set[int]:
    entries = lexicon.sense_entry[lexicon.senses(form)]
    return set(entries[lexicon.entry_category[entries] != NO_CATEGORY].tolist())
