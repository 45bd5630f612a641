"""Hints about the answer that people write into a description, turned into filters.

The same words can be part of the meaning ("a meal that starts with soup", "a code of 3 letters"),
so a hint counts only where it is plainly about the word, as in a clause of its own.
"""

import re

from revdict.query.filters import Filter, make_filter
from revdict.text import letters

_NUMBERS = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen twenty""".split()
_ONE_NUMBER = rf"(?:[1-9][0-9]?|{'|'.join(_NUMBERS)})"
_NUMBER = (
    rf"(?P<value>{_ONE_NUMBER}(?:(?:-| to | or ){_ONE_NUMBER})?|at (?:least|most) {_ONE_NUMBER})"
)
_POS = r"(?P<value>noun|verb|adjective|adverb)"
_SHORT_POS = r"(?P<value>n|v|adj|adv)\.?"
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
        rf"{_OWN_CLAUSE}{verb} (?:an? )?(?P<value>[b-z])(?= (?!or ))",
    ]


# Tried in this order, since taking one hint out can bring the next up against "word".
_WORDINGS = {
    "length": [
        rf" ?[(\[]{_ENUMERATION}[)\]][.?]?$",
        rf"\b{_NUMBER}[- ]letters?,?(?= (?:\S+[- ]syllable )?{_ANSWER})",
        rf"(?:^|(?<=^a )|(?<=^an )){_NUMBER}[- ]letter(?= (?!code|abbreviation|acronym)\w)",
        rf" (?:with|(?:and |that )?has)(?! 2\d) {_NUMBER} letters{_END}",
        rf"{_OWN_CLAUSE}(?:with |in |of )?{_NUMBER} letters(?: long)?"
        rf"(?:{_END}|(?= (?:start|begin|end)))",
    ],
    "syllables": [
        rf"(?P<kept>\bword (?:for|meaning) .*) (?:with|(?:and |that )?has) "
        rf"{_NUMBER} syllables{_END}",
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
        rf"^{_POS}:",
        rf" ?\({_SHORT_POS}\)$",
        rf"(?<=\w)(?:, | ?\()(?:it's |it is )?(?:an? )?{_POS}\)?[.?]?$",
    ],
}
_NEGATED = re.compile(r"(?:n't|esnt|\bnot|\bnever)$", re.IGNORECASE)
# Most descriptions have no hint. One search says so, and spares compiling all of the above.
_ANY_HINT = (
    r"\d[)\]]|letter|syllable|(?:start|begin|\bend)\w* (?:with|in)"
    r"|anag|rhym|sounds|noun|verb|adj|\((?:n|v|adv)\b"
)


def extract_hints(text: str) -> tuple[str, list[Filter]]:
    """`text` without its hints, and the filters that they stand for."""
    filters: list[Filter] = []
    if not re.search(_ANY_HINT, text, re.IGNORECASE):
        return text, filters
    for name, wordings in _WORDINGS.items():
        for wording in wordings:
            found = re.search(wording, text, re.IGNORECASE)
            if not found or _NEGATED.search(text[: found.start()]):
                continue
            value = _value(name, found["value"].lower(), _ENUMERATION in wording)
            filters.append(make_filter(name, value))
            before, after = text[: found.start()], text[found.end() :]
            kept = found.groupdict().get("kept", "")
            # "A verb meaning" leaves "a word meaning", which is unwrapped like any question.
            if name == "pos" and after and ":" not in found[0]:
                kept = "word"
            text = " ".join((before + kept + after).split())
    return text, filters


def _value(name: str, text: str, is_enumeration: bool) -> int | str:
    if name == "pattern":
        return f"//{letters(text)}"
    if name not in ("length", "syllables"):
        return text.strip("-")
    words = re.findall(r"[a-z]+|\d+", text)
    numbers = [
        _NUMBERS.index(x) + 1 if x in _NUMBERS else int(x)
        for x in words
        if x in _NUMBERS or x.isdigit()
    ]
    if is_enumeration:
        return sum(numbers)
    if "at" in words:
        return f"{numbers[0]}-" if "least" in words else f"-{numbers[0]}"
    return "-".join(map(str, sorted(numbers)))
