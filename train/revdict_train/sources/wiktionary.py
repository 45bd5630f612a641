"""Wiktionary's short English glosses, as the WikDict bilingual dictionaries carry them."""

import re
from collections.abc import Iterator
from pathlib import Path

from revdict.text import letters
from revdict_train.sources import Entry, Lemma, MissingSourceError, dictd

# The FreeDict packages that WikDict made. Each holds the senses translated into its language.
LANGUAGES = ("fin", "bul", "jpn", "nor", "ind")

_HEADER = re.compile(r"(?P<word>.+?)(?: /.*/)? <(?P<tag>\w+)>")
_TRANSLATION_OR_NUMBER = re.compile(r"\d+\. .*| \d+\.")
_WIKI_LINK = re.compile(r"\[\[(?:[^]|]*\|)?([^]]*)]]")
_POS = {"n": "noun", "pn": "noun", "v": "verb", "adj": "adjective", "adv": "adverb"}
_NOT_WORDS = {"prefix", "suffix", "symbol", "proverb", "letter"}


def files(folder: Path) -> list[Path]:
    """The index files present. The Finnish one, much the largest, is required."""
    paths = [folder / f"freedict-eng-{language}.index" for language in LANGUAGES]
    if not paths[0].exists():
        packages = " ".join(f"dict-freedict-eng-{language}" for language in LANGUAGES)
        raise MissingSourceError(
            f"Wiktionary's glosses are not in {folder}: run `apt-get install {packages}`, "
            "or unpack their dictd files from freedict.org and pass --dictd"
        )
    return [path for path in paths if path.exists()]


def read(folder: Path) -> list[Entry]:
    entries: dict[tuple[str, str, str], Entry] = {}
    for path in files(folder):
        for article in dictd.articles(path):
            for entry in _parse(article):
                key = (entry.lemmas[0].spelling, entry.pos, letters(entry.definition))
                entries.setdefault(key, entry)
    return [entries[key] for key in sorted(entries)]


def _parse(article: str) -> Iterator[Entry]:
    lines = article.splitlines()
    header = _HEADER.fullmatch(lines[0])
    if not header or header["tag"] in _NOT_WORDS:
        return
    # The line after the header is always a translation; later translations are numbered.
    for line in lines[2:]:
        gloss = " ".join(_WIKI_LINK.sub(r"\1", line).replace("''", "").split())
        if letters(gloss) and not _TRANSLATION_OR_NUMBER.fullmatch(line):
            pos = _POS.get(header["tag"], "other")
            yield Entry("wiktionary", pos, gloss, (Lemma(header["word"]),))
