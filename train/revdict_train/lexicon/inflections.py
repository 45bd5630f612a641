"""A word's inflected forms: lemminflect's tables and WordNet's exceptions, where attested."""

from collections import defaultdict
from collections.abc import Iterable

from lemminflect import getAllInflections, getAllInflectionsOOV
from wordfreq import zipf_frequency

_UNIVERSAL_TAGS = {"noun": "NOUN", "verb": "VERB", "adjective": "ADJ"}
_PENN_TAGS = {
    "NNS": "plural",
    "VBZ": "third person",
    "VBD": "past",
    "VBN": "past",
    "VBG": "present participle",
    "JJR": "comparative",
    "JJS": "superlative",
}
# The first ending that an irregular form has says which inflection it is.
_ENDINGS = {
    "noun": {"": "plural"},
    "verb": {"ing": "present participle", "s": "third person", "": "past"},
    "adjective": {"st": "superlative", "": "comparative"},
}
_PREPOSITIONS = {"of", "in", "at", "to", "on", "for"}


class Inflector:
    def __init__(self, exceptions: Iterable[tuple[str, str, str]]) -> None:
        self._irregular: defaultdict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)
        for lemma, pos, form in exceptions:
            kind = next(kind for ending, kind in _ENDINGS[pos].items() if form.endswith(ending))
            self._irregular[lemma, pos].append((kind, form))

    def forms(self, spelling: str, pos: str) -> list[tuple[str, str]]:
        """Pairs of inflection and form. A phrase inflects its head word."""
        if pos not in _UNIVERSAL_TAGS:
            return []
        words = spelling.split()
        if len(words) > 1 and pos == "adjective":
            return []
        ahead_of_preposition = (
            i - 1 for i, word in enumerate(words) if i and word in _PREPOSITIONS
        )
        head = 0 if pos == "verb" else next(ahead_of_preposition, len(words) - 1)
        return [
            (kind, " ".join([*words[:head], form, *words[head + 1 :]]))
            for kind, form in self._of_word(words[head], pos)
        ]

    def _of_word(self, word: str, pos: str) -> list[tuple[str, str]]:
        if not word.replace("-", "").isalpha() or not word.islower():
            return []
        irregular = self._irregular.get((word, pos), [])
        table = getAllInflections(word, _UNIVERSAL_TAGS[pos])
        # Rules overgenerate, most of all for adjectives ("beautifuler").
        if not table and not irregular and pos != "adjective" and len(word) > 2:
            table = getAllInflectionsOOV(word, _UNIVERSAL_TAGS[pos])
        listed = [(kind, form) for tag, kind in _PENN_TAGS.items() for form in table.get(tag, ())]
        attested = [(kind, form) for kind, form in listed if zipf_frequency(form, "en")]
        return sorted({pair for pair in attested + irregular if pair[1] != word})
