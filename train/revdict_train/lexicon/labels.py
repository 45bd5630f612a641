"""Usage labels for senses, from WordNet's domains, the wording of glosses and a list."""

import csv
import re
from functools import cache
from pathlib import Path

from revdict_train.sources import Entry

# Model-labelled, because no source marks more than a few of its slurs. It overrules the sources,
# which also mark whole synsets, and words that are merely unkind.
OFFENSIVE_LIST = Path(__file__).with_name("offensive.tsv")
_LISTED_CHARACTERS = 40

_DOMAINS = {
    "ethnic slur": "offensive",
    "disparagement": "offensive",
    "obscenity": "offensive",
    "colloquialism": "informal",
    "slang": "slang",
    "archaism": "archaic",
    "United Kingdom": "British",
    "trademark": "trademark",
}
_WORDING = {
    "offensive": "offensive|derogatory|disparaging|pejorative|vulgar|obscene|slur",
    "informal": "informal|colloquial",
    "slang": "slang",
    "archaic": "archaic|obsolete|dated",
    "British": "British|UK",
}
_LABEL_WORDS = {label: re.compile(rf"\b(?:{words})\b", re.I) for label, words in _WORDING.items()}
# A gloss labels its word in brackets, before a colon, or as "an offensive term for". Elsewhere the
# same words are its meaning: an insult is "an offensive remark", and is no offensive word.
_LABEL_PLACES = re.compile(
    r"\([^()]{1,40}\)|^[^:]{1,40}:"
    r"|\b(?:\w+ ){1,3}(?:term|name|word|slang|epithet)s? (?:for|used|applied|referring)\b"
)


def labels(entry: Entry, spelling: str) -> set[str]:
    found = {_DOMAINS[domain] for domain in entry.domains if domain in _DOMAINS}
    marks = " ".join(_LABEL_PLACES.findall(entry.definition))
    found |= {label for label, words in _LABEL_WORDS.items() if words.search(marks)}
    sense = (spelling, entry.pos, entry.definition[:_LISTED_CHARACTERS].strip())
    if _verdicts().get(sense, "offensive" in found):
        return found | {"offensive"}
    return found - {"offensive"}


@cache
def _verdicts() -> dict[tuple[str, ...], bool]:
    with OFFENSIVE_LIST.open(encoding="utf-8", newline="") as lines:
        rows = csv.reader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
        return {tuple(sense): verdict == "yes" for *sense, verdict in rows}
