"""The forms that sound or look like a given word."""

import numpy as np

from revdict.bundle import Array
from revdict.errors import UnknownSoundError
from revdict.lexicon import FLAGS, Lexicon
from revdict.lexicon.sounds import FAR
from revdict.query.spelling import near_tokens, spelt_by_ear
from revdict.text import letters


def rhymes(lexicon: Lexicon, word: str) -> Array:
    forms = lexicon.sounds.rhyming(_pronunciations(lexicon, word))
    # "Mock orange" is no rhyme for "orange".
    first_senses = lexicon.word_senses.starts[lexicon.form_word[forms]]
    repeats = np.strings.endswith(lexicon.letters.strings(forms), letters(word).encode())
    repeats &= lexicon.sense_flags[first_senses] & FLAGS["phrase"] > 0
    return _other_than(lexicon, word, forms[~repeats])


def near_rhymes(lexicon: Lexicon, word: str) -> Array:
    return lexicon.sounds.nearly_rhyming(_pronunciations(lexicon, word))


def sound_alikes(lexicon: Lexicon, word: str) -> Array:
    return _other_than(lexicon, word, np.flatnonzero(sound_distances(lexicon, word) != FAR))


def homophones(lexicon: Lexicon, word: str) -> Array:
    distances = lexicon.sounds.distances(_pronunciations(lexicon, word))
    return _other_than(lexicon, word, np.flatnonzero(distances == 0))


def same_consonants(lexicon: Lexicon, word: str) -> Array:
    forms = lexicon.sounds.with_consonants(_pronunciations(lexicon, word))
    return _other_than(lexicon, word, forms)


def look_alikes(lexicon: Lexicon, word: str) -> Array:
    """The word itself is one of them."""
    return np.flatnonzero(letter_distances(lexicon, word) != FAR)


def sound_distances(lexicon: Lexicon, word: str) -> Array:
    """How far each form sounds from `word`, which may be spelt as it is heard: "jirraf"."""
    if not _sounds_of(lexicon, word):
        word = next(
            (x for x in spelt_by_ear(lexicon, letters(word)) if _sounds_of(lexicon, x)), word
        )
    return lexicon.sounds.distances(_pronunciations(lexicon, word))


def letter_distances(lexicon: Lexicon, word: str) -> Array:
    distances = np.full(len(lexicon.letters), FAR, np.uint8)
    for token, edits in {**near_tokens(lexicon, letters(word)), word: 0}.items():
        distances[lexicon.forms(token)] = edits
    return distances


def _sounds_of(lexicon: Lexicon, word: str) -> list[int]:
    return [sound for form in lexicon.forms(word) for sound in lexicon.sounds.of(form)]


def _pronunciations(lexicon: Lexicon, word: str) -> list[int]:
    found = _sounds_of(lexicon, word)
    if not found:
        raise UnknownSoundError(
            f"no pronunciation is known for {word!r}: try a commoner word that sounds the same"
        )
    return found


def _other_than(lexicon: Lexicon, word: str, forms: Array) -> Array:
    others: Array = forms[~np.isin(forms, lexicon.forms(word))]
    return others
