"""Debian's dict-jargon as a glossary: `jargon.py GLOSSARY.csv TERMS.txt`.

The second file gets its terms in a seeded order, to write descriptions for.
"""

import csv
import re
import sys
from pathlib import Path
from random import Random

from revdict_train.sources import dictd

_INDEX = Path("/usr/share/dictd/jargon.index")


def entries() -> list[tuple[str, str]]:
    """Each article whole, but for its pronunciation and the braces around cross-references."""
    rows = []
    for article in dictd.articles(_INDEX):
        head, _, body = article.strip().partition("\n\n")
        rows.append((head.splitlines()[0].strip(), " ".join(re.sub("[{}]", "", body).split())))
    return [row for row in rows if all(row)]


if __name__ == "__main__":
    rows = entries()
    with Path(sys.argv[1]).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("term", "definition"), *rows])
    terms = Random(0).sample([term for term, _ in rows], len(rows))
    Path(sys.argv[2]).write_text("\n".join(terms) + "\n", "utf-8")
