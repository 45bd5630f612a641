"""The seeded lists of words whose meanings are written out: all that are common enough."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from pathlib import Path
from random import Random

from wordfreq import iter_wordlist, zipf_frequency

from revdict.text import letters
from revdict_train.sources import Entry

# Each kind of list, and the most words in one.
_SIZES = {
    "common": 1000,
    "words": 1600,
    "phrases": 1800,
    "names": 2200,
    "unlisted": 2200,
    "recalled": 1800,
}
_RANKER_LISTS = ("ranker-06.tsv", "ranker-07.tsv", "ranker-08.tsv")
_FOR_RANKER = dict(zip(_SIZES, (650, 650, 120, 130, 250, 200), strict=True))
_STYLES = {"definition": 0.4, "crossword": 0.3, "loose": 0.3}
# The least Zipf frequencies. Being in a second source lets a rarer word in.
_COMMON, _WORD, _NAME, _ATTESTED = 3.5, 2.0, 2.7, 1.2
_ENDINGS = ("s", "es", "ed", "ing", "est", "ies", "ied", "ier", "iest")


def draw(
    entries: Sequence[Entry],
    spellings: Collection[str],
    recalled: Collection[str],
    folder: Path,
    seed: int,
) -> None:
    """`spellings` is a spelling checker's list, which tells rare words from noise.

    `recalled` are phrases and names, which no frequency list has.
    """
    sources, parts = defaultdict(set), defaultdict(set)
    for entry in entries:
        for lemma in entry.lemmas:
            sources[lemma.spelling].add(entry.source)
            parts[lemma.spelling].add(entry.pos)
    kinds: defaultdict[str, list[str]] = defaultdict(list)
    for word in sorted(sources):
        if len(word) > 2 and not word.isupper() and not any(map(str.isdigit, word)):
            kinds[_kind(word, len(sources[word]) > 1, parts[word])].append(word)
    known = set(map(letters, sources))
    for word in iter_wordlist("en"):
        if word.isascii() and word.isalpha() and len(word) > 2 and word not in known:
            is_spelt = word in spellings
            is_common = zipf_frequency(word, "en") >= (_ATTESTED if is_spelt else _NAME)
            if is_common and not (is_spelt and _is_inflection(word, known)):
                kinds["unlisted"].append(word)
    phrases = {letters(phrase): phrase for phrase in sorted(recalled)}
    kinds["recalled"] = [phrase for word, phrase in phrases.items() if word not in known]

    _draw_for_ranker(kinds, folder, Random(seed))
    folder = folder / "meanings"
    folder.mkdir(parents=True, exist_ok=True)
    for kind, size in _SIZES.items():
        words = sorted(kinds[kind])
        Random(seed).shuffle(words)
        count = -(-len(words) // size)
        for number in range(count):
            lines = "".join(f"{word}\n" for word in words[number::count])
            (folder / f"{kind}-{number + 1:02}.txt").write_text(lines, "utf-8")


def _draw_for_ranker(kinds: dict[str, list[str]], folder: Path, random: Random) -> None:
    """`wordlist` draws only from the dictionaries, and the ranker must meet added words too."""
    for name in _RANKER_LISTS:
        words = [
            word
            for kind, count in _FOR_RANKER.items()
            for word in random.sample(sorted(kinds[kind]), min(count, len(kinds[kind])))
        ]
        random.shuffle(words)
        styles = random.choices(list(_STYLES), list(_STYLES.values()), k=len(words))
        rows = (f"{word}\tother\t\t{style}\n" for word, style in zip(words, styles, strict=True))
        (folder / name).write_text("word\tpos\tinflection\tstyle\n" + "".join(rows), "utf-8")


def _kind(word: str, attested: bool, parts: set[str]) -> str:
    zipf = zipf_frequency(word, "en")
    if not word.islower():
        return "names" if " " not in word and zipf >= _NAME else ""
    if not word.isalpha():
        # Most noun phrases that only one dictionary has are species or terms of art.
        return "phrases" if attested or (parts != {"noun"} and zipf >= _COMMON) else ""
    return "common" if zipf >= _COMMON else "words" * (zipf >= (_ATTESTED if attested else _WORD))


def _is_inflection(word: str, known: set[str]) -> bool:
    stems = (word.removesuffix(ending) for ending in _ENDINGS if word.endswith(ending))
    return any(
        {stem, f"{stem}e", f"{stem}y", re.sub(r"(.)\1$", r"\1", stem)} & known for stem in stems
    )
