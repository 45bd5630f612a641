"""GCIDE's definitions. They are training queries only: the GPL text never enters a bundle."""

import re
from collections.abc import Iterator
from pathlib import Path

from revdict_train.sources import Entry, Lemma, MissingSourceError, dictd

_HEADER = re.compile(r"(?P<word>[A-Za-z][A-Za-z' -]*?) \\[^\\]*\\.*?\b(?P<tag>n|v|a|adv)\.", re.S)
_POS = {"n": "noun", "v": "verb", "a": "adjective", "adv": "adverb"}
_NUMBERED = re.compile(r" {3}\d+\. ")
_BRACKETS = re.compile(r"\[[^][]*]")
_FIELD = re.compile(r"\((?:[A-Z][A-Za-z]*\.?[ &,]*)+\)|\([a-z]\)")
_OBSOLETE = re.compile(r"\[(?:Obs|R|Prov|Scot)\.")
_DEFINITION_END = re.compile(r"[;,:] as,|--|\. +[A-Z\"]|\.$")
_POINTER = re.compile(r"(?:See|Same as|Alt|Cf|of|imp|pl)\b")


def files(folder: Path) -> list[Path]:
    path = folder / "gcide.index"
    if not path.exists():
        raise MissingSourceError(
            f"GCIDE is not in {folder}: run `apt-get install dict-gcide`, "
            "or put gcide.index and gcide.dict.dz in a folder and pass --dictd"
        )
    return [path]


def read(folder: Path) -> list[Entry]:
    return [entry for article in dictd.articles(*files(folder)) for entry in _parse(article)]


def _parse(article: str) -> Iterator[Entry]:
    first, *rest = article.strip("\n").split("\n\n")
    header = _HEADER.match(first)
    if not header:
        return
    for paragraph in [_after_header(first), *filter(_NUMBERED.match, rest)]:
        # Paragraphs that GCIDE took from WordNet would only repeat it.
        if _OBSOLETE.search(paragraph) or "[WordNet" in paragraph:
            continue
        text = _FIELD.sub("", _BRACKETS.sub("", _NUMBERED.sub("", paragraph, count=1)))
        text = " ".join(text.replace("{", "").replace("}", "").split())
        definition = _DEFINITION_END.split(text)[0].strip(" ;,:")
        if len(definition) > 3 and not _POINTER.match(definition) and "\\" not in definition:
            lemma = Lemma(header["word"].lower())
            yield Entry("gcide", _POS[header["tag"]], definition, (lemma,))


def _after_header(paragraph: str) -> str:
    """The header runs to the end of the first line that leaves no bracket open."""
    lines = paragraph.split("\n")
    depth = 0
    for number, line in enumerate(lines, 1):
        depth += line.count("[") - line.count("]")
        if depth <= 0:
            return "\n".join(lines[number:])
    return ""
