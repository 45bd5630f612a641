"""The words that ask for a word, as opposed to those that describe it."""

import re

# Words that can come before "word for" without adding to the meaning.
_CHATTER = (
    "a|an|the|that|this|some|any|one|another|other|single|good|better|right|best|proper|correct|"
    "exact|english|fancy|specific|what|what's|whats|which|is|was|would|be|there|there's|i|i'm|im|am|"
    "we|me|my|you|need|want|looking|searching|for|trying|to|think|of|remember|recall|forgot|forget|"
    "can|can't|cant|cannot|could|do|does|don't|know|anyone|anybody|someone|find|give|tell|help|"
    "please|on|tip|tongue|hi|hey|hello|ok|so|um|it's|its|it"
)
_LEAD = rf"(?:(?:{_CHATTER})[,!:]? ){{0,12}}"
_WORD = r"(?:word|term|name|phrase|expression|synonym)s?"
_MEANING = (
    r"for(?: when| describing)?|(?:that |which )?(?:means?|describes|refers to)|meaning|describing|"
    r"(?:used )?to (?:describe|say|mean)|used for"
)
_ASKING = (
    rf"{_WORD},? (?:and )?(?:{_MEANING})|synonyms? of|way (?:to say|of saying)|word(?=[:?])"
    r"|(?:wtw|itaw|itap|wtp)(?: for)?(?: when)?"
    r"|(?:what|how) (?:do|would|did|does|might) (?:you|we|they|one|people|i) "
    r"(?:call|say|describe)(?: it when| it if)?"
    r"|what(?:'s|s| is| are| was) (?:(?:it|that|this|they) called(?: when| if| where)?|the name of)"
)
_OPENING = re.compile(rf"\[?{_LEAD}(?:{_ASKING})\]?(?:[:,?.]+ ?| - | |$)", re.IGNORECASE)
_QUESTION = re.compile(
    r"(?:what|who)(?:'s|s| is| are| was)(?: it when)? (.+?)(?: called\W*| known as\W*|\?)",
    re.IGNORECASE,
)
_CLOSING = re.compile(
    r"(?:(?:[,.;:?!]| -) ?(?:what(?:'s|s| is) (?:it|that|this) called|what is it"
    r"|what do you call (?:it|that|this)|any ideas|please|thanks|thank you"
    r"|(?:what(?:'s|s| is) the|is there a) (?:word|term)(?: for (?:it|that|this))?)"
    r"|,? in (?:one|a single|a) word| (?:is|are) (?:called|known as) (?:what|an?))[ .?!]*$",
    re.IGNORECASE,
)
# "A word that describes a noun" is itself a description.
_STATEMENT = re.compile(r"(?:an? |the )?(?:word|term|name) ", re.IGNORECASE)
_ABOUT_WORDS = re.compile(r"\b(?:as another|(?:an)?other words?|nouns?|verbs?)\b", re.IGNORECASE)


def unwrap(text: str) -> str:
    """The bare description. It is empty if `text` only asks."""
    text = _CLOSING.sub("", text)
    if opening := _OPENING.match(text):
        rest = text[opening.end() :]
        return text if _STATEMENT.match(text) and _ABOUT_WORDS.search(rest) else rest
    question = _QUESTION.fullmatch(text)
    return question[1] if question else text
