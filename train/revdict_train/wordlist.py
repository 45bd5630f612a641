"""The seeded draw of words for which descriptions are written."""

import csv
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
from wordfreq import zipf_frequency

from revdict_train.lexicon.inflections import Inflector
from revdict_train.sources import Entry

# Bands of words, the first four by Zipf frequency, and how many of each go into one list.
BANDS = ("4+", "3-4", "2-3", "0-2", "phrase", "name", "inflected")
_AS_ASKED = (400, 640, 440, 70, 180, 110, 160)
_WIDER = (330, 480, 600, 100, 250, 160, 80)
# Each draw's use, number of lists and mix. The ranker's is independent of the encoder's, so that it
# meets words with and without a description as often as a user would.
DRAWS = (
    ("encoder", 13, _AS_ASKED),
    ("ranker", 3, _AS_ASKED),
    ("encoder", 16, _WIDER),
    ("ranker", 2, _AS_ASKED),
)
_REPEAT_WEIGHT = 0.05

_STYLES = {
    "plain": 0.28,
    "terse": 0.15,
    "function": 0.13,
    "example": 0.11,
    "rambling": 0.10,
    "negation": 0.05,
    "crossword": 0.18,
}

Item = tuple[str, str, str]  # word, part of speech, inflection


def draw(entries: list[Entry], inflector: Inflector, folder: Path, seed: int) -> None:
    """Write one file of words, each with a style to describe it in, for every list."""
    random = np.random.default_rng(seed)
    bands = _bands(entries, inflector)
    folder.mkdir(parents=True, exist_ok=True)
    written: Counter[str] = Counter()
    taken: defaultdict[str, set[Item]] = defaultdict(set)
    for use, count, sizes in DRAWS:
        lists: list[dict[str, Item]] = [{} for _ in range(count)]
        for band, size in zip(BANDS, sizes, strict=True):
            items = list(bands[band])
            weights = np.array([bands[band][item] for item in items])
            weights[[item in taken[use] for item in items]] *= _REPEAT_WEIGHT
            total = min(size * count, len(items))
            drawn = random.choice(len(items), total, replace=False, p=weights / weights.sum())
            for turn, index in enumerate(drawn):
                lists[turn % count].setdefault(items[index][0], items[index])
        for number, words in enumerate(lists, written[use] + 1):
            written[use] = number
            taken[use] |= set(words.values())
            rows = [words[word] for word in random.permutation(list(words))]
            styles = random.choice(list(_STYLES), len(rows), p=list(_STYLES.values()))
            with (folder / f"{use}-{number:02}.tsv").open("w", encoding="utf-8", newline="") as out:
                writer = csv.writer(out, delimiter="\t", lineterminator="\n")
                writer.writerow(["word", "pos", "inflection", "style"])
                writer.writerows((*row, style) for row, style in zip(rows, styles, strict=True))


def _bands(entries: list[Entry], inflector: Inflector) -> dict[str, dict[Item, float]]:
    """Each band's words, weighted towards a word's usual part of speech."""
    uses: Counter[tuple[str, str]] = Counter()
    sources = defaultdict(set)
    for entry in entries:
        for lemma in entry.lemmas:
            uses[lemma.spelling, entry.pos] += 1 + lemma.count
            sources[lemma.spelling].add(entry.source)
    totals: Counter[str] = Counter()
    for (word, _), count in uses.items():
        totals[word.lower()] += count

    bands: dict[str, dict[Item, float]] = {band: {} for band in BANDS}
    for (word, pos), count in sorted(uses.items()):
        if pos == "other" or len(word) < 3 or word.isupper() or any(map(str.isdigit, word)):
            continue
        zipf = zipf_frequency(word, "en")
        # Being in two dictionaries is the best sign that a phrase or a rare word is in real use.
        weight = count / totals[word.lower()] * (8 if len(sources[word]) > 1 else 1)
        if not word.islower():
            band, weight = "name", weight * zipf**3 / len(word.split()) ** 2
        elif not word.isalpha():
            band, weight = "phrase", weight * zipf**2
        else:
            band = "4+" if zipf >= 4 else "3-4" if zipf >= 3 else "2-3" if zipf >= 2 else "0-2"
        if weight:
            bands[band][word, pos, ""] = weight
        if band in ("4+", "3-4"):
            for kind, form in inflector.forms(word, pos):
                if zipf_frequency(form, "en") >= 2.5:
                    bands["inflected"][form, pos, kind] = weight * (
                        0.5 if kind == "third person" else 1
                    )
    return bands
