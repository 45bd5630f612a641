"""Hints about the answer that people write into a description, turned into filters.

The same words can be part of the meaning ("a meal that starts with soup", "a code of 3 letters"),
so a hint counts only where it is plainly about the word: in a clause of its own, or next to "word".
"""

import re

from revdict.query.filters import Filter, make_filter
from revdict.text import letters

_NUMBERS = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen twenty""".split()
_NUMBER = rf"(?P<value>[1-9][0-9]?|{'|'.join(_NUMBERS)})"
_POS = r"(?P<value>noun|verb|adjective|adverb)"
_ANSWER = r"(?:word|noun|verb|adjective|adverb|synonym|answer)s?\b"
_ANOTHER_WORD = (
    r"(?!(?:another|others?|it|itself|each|something|them|one|an?|the)\b)"
    r"['\"]?(?P<value>[a-z]+)['\"]?"
)
_FILLER = (
    r"(?:(?:and|but|that|which|it|it's|its|is|has|the word|the answer|the|i think|i'm sure|"
    r"maybe|probably|might|may|should|must|be) ){0,6}"
)
_OWN_CLAUSE = rf"(?:^|[,;:.?!(] ?| - |(?:(?<=\bword)|(?<=\bwords)) ){_FILLER}"
_ANYWHERE = rf"(?:{_OWN_CLAUSE}| {_FILLER})"
_END = r"(?: i think| maybe)?(?:\)|(?= ?[,;:.?!(]| - | (?:and|that means|meaning|means|for) |$))"
_TILES = r"(?P<value>[a-z](?:(?! - )[a-z' -]){1,40})"
_ENUMERATION = r"(?P<value>[1-9][0-9]?(?:[,-] ?[1-9][0-9]?){0,5})"


def _edge_wordings(verb: str) -> list[str]:
    return [
        rf"{_ANYWHERE}{verb} (?:an? |the )?(?:letters? )?['\"]-?(?P<value>[a-z]+)-?['\"]\)?",
        rf"{_ANYWHERE}{verb} (?:an? |the )?letters? (?P<value>[a-z]{{1,4}}){_END}",
        rf"{_ANYWHERE}{verb} (?:an? )?(?P<value>[a-z]|[a-z]+-|-[a-z]+){_END}",
        rf"{_OWN_CLAUSE}{verb} (?P<value>[a-z]{{1,3}}|[st]ion|ness|ment|[ai]ble|ology){_END}",
        rf"{_OWN_CLAUSE}{verb} (?:an? )?(?P<value>[b-z])(?= )",
    ]


# Tried in this order, since taking one hint out can bring the next up against "word".
_WORDINGS = {
    "length": [
        rf" ?[(\[]{_ENUMERATION}[)\]][.?]?$",
        rf"\b{_NUMBER}[- ]letters?,?(?= (?:\S+[- ]syllable )?{_ANSWER})",
        rf"{_OWN_CLAUSE}(?:with |in |of )?{_NUMBER} letters(?: long)?"
        rf"(?:{_END}|(?= (?:start|begin|end)))",
    ],
    "syllables": [
        rf"\b{_NUMBER}[- ]syllables?(?= {_ANSWER})",
        rf"{_OWN_CLAUSE}(?:with |of )?{_NUMBER} syllables?{_END}",
    ],
    "pattern": [
        rf"(?:^| - |[,;:] ){_TILES} \(anag(?:ram|\.)?\)",
        rf"{_OWN_CLAUSE}(?:an )?anagram of {_TILES}(?:\)|(?= - |[,;.]|$))",
    ],
    "starts_with": _edge_wordings(r"(?:(?:start|begin)(?:s|ing|ning)? with|first letter(?: is)?)"),
    "ends_with": _edge_wordings(r"(?:end(?:s|ing)? (?:with|in)|last letter(?: is)?)"),
    "rhymes_with": [rf"{_ANYWHERE}rhym(?:es?|ing) with {_ANOTHER_WORD}{_END}"],
    "sounds_like": [rf"{_OWN_CLAUSE}sounds (?:a bit )?like {_ANOTHER_WORD}{_END}"],
    "pos": [
        rf"(?:^|(?<=\ba )|(?<=\ban )|(?<=\bthe )){_POS}"
        r"(?= (?:meaning|for|that means|which means|describing|to describe)\b)",
        rf"(?<=\w)(?:, | ?\()(?:it's |it is )?(?:an? )?{_POS}\)?[.?]?$",
    ],
}
# Most descriptions have no hint. One search says so, and spares compiling all of the above.
_ANY_HINT = (
    r"\d[)\]]|letter|syllable|(?:start|begin|\bend)\w* (?:with|in)"
    r"|anag|rhym|sounds|noun|verb|adjective"
)


def extract_hints(text: str) -> tuple[str, list[Filter]]:
    """`text` without its hints, and the filters that they stand for."""
    filters: list[Filter] = []
    if not re.search(_ANY_HINT, text, re.IGNORECASE):
        return text, filters
    for name, wordings in _WORDINGS.items():
        for wording in wordings:
            if found := re.search(wording, text, re.IGNORECASE):
                filters.append(make_filter(name, _value(name, found["value"].lower())))
                # "A verb meaning" leaves "a word meaning", which is unwrapped like any question.
                left = "word" if name == "pos" and found.end() < len(text) else ""
                text = " ".join((text[: found.start()] + left + text[found.end() :]).split())
    return text, filters


def _value(name: str, text: str) -> int | str:
    if name == "pattern":
        return f"//{letters(text)}"
    if name not in ("length", "syllables"):
        return text.strip("-")
    return _NUMBERS.index(text) + 1 if text in _NUMBERS else sum(map(int, re.findall(r"\d+", text)))
