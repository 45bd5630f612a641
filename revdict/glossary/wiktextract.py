"""Wiktionary, as wiktextract publishes it: a line of JSON for each word and part of speech."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from revdict.errors import FileError
from revdict.glossary.entries import Entry, Skips, one_line
from revdict.progress import Progress
from revdict.tables.files import opened

MAX_LINE_BYTES = 32_000_000

_SENSES = re.compile(rb'^(?:\xef\xbb\xbf)?\s*\{.*"senses": ?\[', re.MULTILINE)
_POINTERS = {"form-of", "alt-of"}
# The other tags are grammar: transitive, countable and so on. Regions have a capital.
_USAGE = frozenset(
    """archaic childish colloquial dated derogatory dialectal ethnic euphemistic excessive familiar
    figuratively formal historical humorous hypercorrect idiomatic impolite informal ironic jargon
    literary neologism nonce-word nonstandard obsolete offensive pejorative poetic proscribed rare
    regional sarcastic slang slur uncommon vulgar""".split()
)
_MOST_EXAMPLES = 2


def is_wiktextract(path: Path) -> bool:
    # A pipe cannot be looked into and then read again.
    if not path.is_file():
        return False
    with opened(path) as (contents, _):
        start = contents.read(1 << 21)
    return b'"lang' in start and b'"glosses"' in start and bool(_SENSES.search(start))


def read(path: Path, skips: Skips, progress: Progress) -> Iterator[tuple[str, Entry]]:
    with opened(path) as (contents, file):
        size = path.stat().st_size
        for number, line in enumerate(iter(lambda: contents.readline(MAX_LINE_BYTES + 1), b""), 1):
            place = f"line {number}"
            if number % 1000 == 0:
                progress("reading", file.tell(), size)
            if len(line) > MAX_LINE_BYTES:
                raise FileError(f"{path}, {place}: over the limit of {MAX_LINE_BYTES // 10**6} MB")
            try:
                for found in _entries(json.loads(line)) if line.strip() else ():
                    if isinstance(found, str):
                        skips.add(found, place)
                    else:
                        yield place, found
            except (ValueError, TypeError, AttributeError, RecursionError) as error:
                raise FileError(
                    f"{path}, {place}: not an entry as wiktextract writes it; "
                    "the file may be truncated"
                ) from error
        progress("reading", size, size)


def _entries(page: dict[str, Any]) -> Iterator[Entry | str]:
    """An entry for each sense, or the reason for skipping it."""
    if "redirect" in page:
        yield "a redirect"
    elif page.get("lang_code", page.get("lang")) not in ("en", "English"):
        yield "not English"
    else:
        for sense in page.get("senses", ()):
            tags = [*page.get("tags", ()), *sense.get("tags", ())]
            if sense.get("form_of") or sense.get("alt_of") or _POINTERS.intersection(tags):
                yield "only points to another form"
                continue
            labels = [one_line(tag) for tag in tags if tag in _USAGE or tag[:1].isupper()]
            examples = [x for x in sense.get("examples", ()) if x.get("type") == "example"]
            yield Entry(
                str(page.get("word") or ""),
                # A subsense lists the glosses above it, then its own.
                " ".join(sense.get("glosses", ())[-2:]),
                str(page.get("pos") or ""),
                "\n".join(dict.fromkeys(labels)),
                "\n".join(one_line(x.get("text", "")) for x in examples[:_MOST_EXAMPLES]),
            )
