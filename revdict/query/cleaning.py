"""Text as it is typed and pasted, made plain or refused."""

import re
import unicodedata

from anyascii import anyascii

from revdict.errors import QueryError

MAX_CHARACTERS = 5000

TERMINAL_CODE = re.compile(r"\x1b\[[0-9;?]*[ -/]*[@-~]")


def clean(text: str, any_script: bool = False) -> str:
    """`text` in ASCII with single spaces, without emoji or control characters.

    A description must be in the Latin alphabet, but a glossary's term can be in `any_script`.
    """
    if not isinstance(text, str):
        raise QueryError(f"a description or word must be text, not {type(text).__name__}")
    if len(text) > MAX_CHARACTERS:
        raise QueryError(f"the description is too long: the limit is {MAX_CHARACTERS:,} characters")
    if not text.isascii():
        scripts = [_name(char) for char in text if char.isalpha()]
        if 2 * sum(name.startswith("LATIN") for name in scripts) < len(scripts):
            if any_script:
                return clean(anyascii(text)[:MAX_CHARACTERS])
            raise QueryError(
                "the description is not in the Latin alphabet: revdict searches English"
            )
    return " ".join("".join(map(_plain, TERMINAL_CODE.sub("", text))).split())


def _name(char: str) -> str:
    return unicodedata.name(unicodedata.normalize("NFKC", char)[0], "")


def _plain(char: str) -> str:
    if " " <= char <= "~":
        return char
    category = unicodedata.category(char)
    if category in ("So", "Cc", "Cs", "Co", "Cn") or (category == "Sk" and ord(char) > 0xFF):
        return " "
    if greek := re.fullmatch(r"GREEK \w+ LETTER (\w+)", _name(char)):
        return f" {greek[1].lower()} "
    return "" if category in ("Cf", "Mn", "Me") else anyascii(char)
