"""Spellings of one word: colour and color, worshipper and worshiper."""

import re

from revdict.text import letters

# Each rewriting keeps the sound, so words that merely look alike stay apart.
_REWRITINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"(?<=..)ou(?=[rl])", "o"),
        (r"[ao]e", "e"),
        (r"(?<=[^aeiou])re(?=s?$)", "er"),
        (r"(?<=[ao]g)ue(?=s?$)", ""),
        (r"ph", "f"),
        (r"z|c(?=[eiy])", "s"),
        (r"que$|[cq]", "k"),
        (r"ey$|ie$|y", "i"),
        (r"(.)\1", r"\1"),
        (r"(?<=..)e(?=ment|abl|ing|$)", ""),
        (r"^i(?=[nm])", "e"),
        (r"(?<=...)[ao](?=rs?$|n[ts]s?$)", "e"),
        (r"(?<=^gr)a(?=i)", "e"),
    ]
]


def skeleton(spelling: str) -> str:
    """What a word's spellings have in common. Unrelated words can share it too (four and for)."""
    bare = letters(spelling)
    for pattern, replacement in _REWRITINGS:
        bare = pattern.sub(replacement, bare)
    return bare
