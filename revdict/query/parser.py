"""The one parser from typed text to a query."""

import re
from dataclasses import dataclass

from revdict.query.cleaning import clean
from revdict.query.filters import Filter, make_filter
from revdict.query.hints import extract_hints
from revdict.query.wrappers import unwrap

WILDCARD = re.compile(r"[*?#@]|^//")
# With spaces in it, text is prose unless a `?` stands inside a word, as in "ice cr??m".
_SPACED_PATTERN = re.compile(
    r"(?=.*(?:\?[a-z]|^//|[*?], ?[*?]|^[*?#@ ]+$))[\w*?#@/,+-]+(?: [\w*?#@/,+-]+){1,3}", re.I
)
_PROSE_ENDING = re.compile(r"!|\w\?[.)\"']+$")
_JOINING = re.compile(r"^(?:(?:and|it|that|means|meaning) )+", re.IGNORECASE)
_ANY_WORD = re.compile(
    r"(?:(?:what|what's|is|are|an?|the|some|any|something)\b ?)*"
    r"(?:(?:word|(?P<pos>noun|verb|adjective|adverb))s?)?\W*",
    re.IGNORECASE,
)
_STRAY_MARKS = " .,;:?!-"


@dataclass(frozen=True)
class Query:
    meaning: str
    filters: tuple[Filter, ...] = ()


def parse(text: str, literal: bool = False) -> Query:
    """Split `text` into a meaning and filters. `literal` takes all of it as the meaning."""
    text = clean(text)
    if literal or text.startswith(":"):
        return Query(_meaning(text if literal else text[1:]))
    filters = []
    head, _, rest = text.partition(":")
    if _is_pattern(head.strip()):
        filters.append(make_filter("pattern", head.strip()))
        text = rest.strip()
    text, hints = extract_hints(text)
    text = text.strip(" ,;-")
    if hints:
        # Taking a hint out can leave only the words that joined it to the rest.
        text = _JOINING.sub("", text)
        if bare := _ANY_WORD.fullmatch(text):
            hints += [make_filter("pos", bare["pos"])] if bare["pos"] else []
            text = ""
    return Query(_meaning(unwrap(text)), (*filters, *hints))


def _is_pattern(text: str) -> bool:
    if " " in text:
        return bool(_SPACED_PATTERN.fullmatch(text))
    return bool(WILDCARD.search(text)) and not _PROSE_ENDING.search(text)


def _meaning(text: str) -> str:
    text = text.strip(_STRAY_MARKS)
    if quoted := re.fullmatch(r"\"([^\"]*)\"|'([^']*)'", text):
        text = (quoted[1] or quoted[2] or "").strip(_STRAY_MARKS)
    return text if re.search(r"[^\W_]", text) else ""
