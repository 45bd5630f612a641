"""Pronunciations, stored one byte a phone, and the questions that can be asked of them."""

import re
import zlib
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from revdict.bundle import Array

_VOWELS = {
    "AA": "ɑ", "AE": "æ", "AH": "ʌ", "AO": "ɔ", "AW": "aʊ", "AY": "aɪ", "EH": "ɛ", "ER": "ɝ",
    "EY": "eɪ", "IH": "ɪ", "IY": "i", "OW": "oʊ", "OY": "ɔɪ", "UH": "ʊ", "UW": "u",
}  # fmt: skip
_WEAK_VOWELS = {"AH0": "ə", "ER0": "ɚ"}
_CONSONANTS = {
    "B": "b", "CH": "tʃ", "D": "d", "DH": "ð", "F": "f", "G": "ɡ", "HH": "h", "JH": "dʒ", "K": "k",
    "L": "l", "M": "m", "N": "n", "NG": "ŋ", "P": "p", "R": "ɹ", "S": "s", "SH": "ʃ", "T": "t",
    "TH": "θ", "V": "v", "W": "w", "Y": "j", "Z": "z", "ZH": "ʒ",
}  # fmt: skip
_STRESS_MARKS = {"1": "ˈ", "2": "ˌ"}
# The consonants that can open an English syllable, and so follow its stress mark.
_ONSET = re.compile(
    r"(?:s?[pk][ɹlwj]?|s?t[ɹw]?|[bfɡ][ɹlj]|[dθ][ɹw]|ʃɹ|s[lmnwf]|[hmv]j|[^ŋ])$|tʃ$|dʒ$"
)

_PHONES = ("", *(vowel + stress for vowel in _VOWELS for stress in "012"), *_CONSONANTS)
_CODES = {phone: code for code, phone in enumerate(_PHONES)}
_UNSTRESS = bytes(_CODES[re.sub(r"\d", "0", phone)] for phone in _PHONES).ljust(256, b"\0")

_VOWEL_CODES = bytes(code for code, phone in enumerate(_PHONES) if phone[-1:].isdigit())
_STRESSED = re.escape(bytes(code for code in _VOWEL_CODES if _PHONES[code][-1] != "0"))
_BEFORE_RHYME = re.compile(b"[^\\0]*(?=[%s])" % _STRESSED)

MAX_SYLLABLES = 16
FAR = 255


def pack(pronunciations: Sequence[tuple[int, Sequence[str]]]) -> dict[str, Array]:
    """Arrays for pairs of a form and its Arpabet phones, in the order of the forms."""
    return pack_coded([(form, bytes(map(_CODES.__getitem__, x))) for form, x in pronunciations])


def pack_coded(pronunciations: Sequence[tuple[int, bytes]]) -> dict[str, Array]:
    coded = [phones for _, phones in pronunciations]
    stresses = [[_PHONES[x][-1] for x in phones if x in _VOWEL_CODES] for phones in coded]

    def syllables_marked(level: str) -> Array:
        marks = (
            sum(1 << i for i, s in enumerate(x[:MAX_SYLLABLES]) if s == level) for x in stresses
        )
        return np.fromiter(marks, np.uint16)

    return {
        "sound_form": np.array([form for form, _ in pronunciations], np.int32),
        "sound_phones": np.frombuffer(b"\0".join(coded), np.uint8),
        "sound_syllables": np.array(list(map(len, stresses)), np.uint8),
        "sound_stressed": syllables_marked("1"),
        "sound_unstressed": syllables_marked("0"),
        "sound_rhyme": np.array(list(map(_rhyme, coded)), np.uint32),
    }


def _rhyme(coded: bytes) -> int:
    """A hash of the phones from the last stressed vowel on."""
    return zlib.crc32(_BEFORE_RHYME.sub(b"", coded).translate(_UNSTRESS))


def ipa(arpabet: str) -> str:
    written = consonants = ""
    for phone in arpabet.split():
        if phone in _CONSONANTS:
            consonants += _CONSONANTS[phone]
            continue
        onset = _ONSET.search(consonants) if written else None
        split = onset.start() if onset else len(consonants) if written else 0
        written += consonants[:split] + _STRESS_MARKS.get(phone[-1], "") + consonants[split:]
        written += _WEAK_VOWELS.get(phone) or _VOWELS[phone[:-1]]
        consonants = ""
    return written + consonants


class Sounds:
    """A test gives the forms that pass it; `like` is a set of pronunciations."""

    def __init__(self, arrays: dict[str, Array]) -> None:
        self._arrays = arrays
        self._forms = arrays["sound_form"]
        self._form_count = len(arrays["form_word"])

    def of(self, form: int) -> range:
        return range(*np.searchsorted(self._forms, np.array([form, form + 1], np.int32)))

    def arpabet(self, pronunciation: int) -> str:
        return " ".join(_PHONES[code] for code in self._coded[pronunciation])

    def with_syllables(self, fewest: int, most: int) -> Array:
        syllables = self._arrays["sound_syllables"]
        return self._passing((syllables >= fewest) & (syllables <= most))

    def with_stress(self, stress: str) -> Array:
        """A syllable with secondary stress passes as either `/` or `x`."""
        strong = sum(1 << i for i, mark in enumerate(stress) if mark == "/")
        weak = (1 << len(stress)) - 1 - strong
        clashes = self._arrays["sound_unstressed"] & strong | self._arrays["sound_stressed"] & weak
        return self._passing((self._arrays["sound_syllables"] == len(stress)) & (clashes == 0))

    def rhyming(self, like: Sequence[int]) -> Array:
        rhymes = self._arrays["sound_rhyme"]
        return self._passing(np.isin(rhymes, rhymes[list(like)]))

    def nearly_rhyming(self, like: Sequence[int]) -> Array:
        """The same vowels from the last stressed one on, and one consonant of difference."""
        from rapidfuzz import distance, process

        def vowels(ending: bytes) -> list[int]:
            return [code for code in ending if code in _VOWEL_CODES]

        endings = self._endings
        near = [
            other
            for ending in {endings[x] for x in like}
            for found, edits, other in process.extract(
                ending, endings, scorer=distance.Levenshtein.distance, score_cutoff=1, limit=None
            )
            if edits and vowels(found) == vowels(ending)
        ]
        return np.setdiff1d(self._forms[near], self.rhyming(like))

    def with_consonants(self, like: Sequence[int]) -> Array:
        wanted = {self._consonants[x] for x in like}
        return self._passing(np.array([x in wanted for x in self._consonants]))

    def distances(self, like: Sequence[int]) -> Array:
        """For every form, how many phones it differs by, or FAR. A longer word allows more."""
        from rapidfuzz import distance, process

        wanted = [self._unstressed[pronunciation] for pronunciation in like]
        reach = min(1 + len(wanted[0]) // 6, 3)
        edits = process.cdist(
            wanted, self._unstressed, scorer=distance.Levenshtein.distance, score_cutoff=reach
        ).min(0)
        distances = np.full(self._form_count, FAR, np.uint8)
        for count in range(reach, -1, -1):
            distances[self._passing(edits == count)] = count
        return distances

    def _passing(self, passes: Array) -> Array:
        forms: Array = self._forms[passes]
        return forms

    @cached_property
    def _coded(self) -> list[bytes]:
        return self._arrays["sound_phones"].tobytes().split(b"\0")

    @cached_property
    def _endings(self) -> list[bytes]:
        phones = _BEFORE_RHYME.sub(b"", self._arrays["sound_phones"].tobytes())
        return phones.translate(_UNSTRESS).split(b"\0")

    @cached_property
    def _consonants(self) -> list[bytes]:
        phones: bytes = self._arrays["sound_phones"].tobytes()
        return phones.translate(None, _VOWEL_CODES).split(b"\0")

    @cached_property
    def _unstressed(self) -> list[bytes]:
        return self._arrays["sound_phones"].tobytes().translate(_UNSTRESS).split(b"\0")
