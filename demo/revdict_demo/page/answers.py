"""From the values of the page's fields to what it shows. The server remembers none of them."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qs

from revdict import ReverseDictionary
from revdict_demo.page import plot, views

FILTERS = (
    "pos",
    "length",
    "starts_with",
    "ends_with",
    "syllables",
    "rhymes_with",
    "category",
    "glossary",
)

_FIND_ROWS, _COMPARE_ROWS = 20, 10

Fields = Mapping[str, Any]


def search(dictionary: ReverseDictionary, fields: Fields) -> str:
    """`steps` is part of a URL, such as `like=kayak&unlike=yacht`."""
    text, steps = fields["q"] or "", parse_qs(str(fields["steps"] or ""))
    filters = {name: fields[name] for name in FILTERS if str(fields[name] or "").strip()}
    is_compare = fields["tab"] == "compare"
    if not (str(text).strip() or filters or "like" in steps):
        return "" if is_compare else views.examples()
    options: dict[str, Any] = {
        **filters,
        **{name: steps.get(name, ()) for name in ("like", "unlike")},
        "sort": fields["sort"] or "best",
    }
    if not is_compare:
        return views.results(dictionary.search(text, _FIND_ROWS, **options))
    options |= {"encoder": fields["encoder"], "target": fields["target"]}
    return views.comparison(dictionary.compare(text, _COMPARE_ROWS, **options))


def entry(dictionary: ReverseDictionary, fields: Fields) -> str:
    chosen = parse_qs(str(fields["entry"] or ""))
    [word, *_], [matched, *_] = (chosen.get(name, [""]) for name in ("word", "matched"))
    return views.senses(word, dictionary.define(word), matched) if word else ""


def why(dictionary: ReverseDictionary, fields: Fields) -> str:
    word = str(fields["word"] or "").strip()
    if not word:
        return ""
    points = dictionary.vectors(word, neighbours=3)
    if not points:
        return views.problem(f"there is no vector for {word!r}: try crane, bass or seal")
    return plot.draw(points)
