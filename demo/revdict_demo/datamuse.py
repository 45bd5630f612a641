"""Datamuse's `/words` and `/sug`, put in the terms of `ReverseDictionary`."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from revdict import Facts, Hit, QueryError, ReverseDictionary, UnknownSoundError
from revdict.query.parser import WILDCARD
from revdict.text import letters

MAX_RESULTS = 1000
MAX_TOPICS = 5

Entry = dict[str, Any]

_FILTERS = {
    "sl": "sounds_like",
    "rel_syn": "synonym_of",
    "rel_ant": "antonym_of",
    "rel_spc": "broader_than",
    "rel_gen": "narrower_than",
    "rel_com": "part_of",
    "rel_par": "has_part",
    "rel_rhy": "rhymes_with",
    "rel_nry": "nearly_rhymes_with",
    "rel_hom": "homophone_of",
    "rel_cns": "same_consonants_as",
}
_BY_SOUND = {"sl", "rel_rhy", "rel_nry", "rel_hom", "rel_cns"}
_BY_CORPUS = {"rel_trg", "rel_jja", "rel_jjb", "rel_bga", "rel_bgb"}
_POS = {"noun": "n", "verb": "v", "adjective": "adj", "adverb": "adv", "other": "u"}
_TOP_SCORE = 100_000


def words(dictionary: ReverseDictionary, query: Mapping[str, str]) -> list[Entry]:
    query = _checked(query)
    limit, flags = _limit(query, 100), query.get("md", "")
    options: dict[str, Any] = {_FILTERS[name]: query[name] for name in _FILTERS if name in query}
    if "sp" in query:
        options["pattern" if WILDCARD.search(query["sp"]) else "spelt_like"] = query["sp"]
    if not options and "ml" not in query:
        return []
    topic = ", ".join(re.findall(r"[^\s,]+", query.get("topics", ""))[:MAX_TOPICS])
    try:
        # The colon makes it a description, whatever marks it holds.
        hits = list(dictionary.search(f":{query.get('ml', '')}", limit, topic=topic, **options))
    except UnknownSoundError:
        hits = []
    flags += "s" * bool(_BY_SOUND & query.keys())
    entries = [
        _entry(dictionary, hit.word, rank, flags, [_POS[hit.pos]] * ("ml" in query))
        for rank, hit in enumerate(hits)
    ]
    echo = query.get(query.get("qe", ""))
    if not echo:
        return entries
    others = (entry for entry in entries if entry["word"].lower() != echo.lower())
    return [_entry(dictionary, echo, -1, flags, ["query"]), *others][:limit]


def suggestions(dictionary: ReverseDictionary, query: Mapping[str, str]) -> list[Entry]:
    query = _checked(query)
    limit, typed = _limit(query, 10), query.get("s", "")
    if not letters(typed):
        return []
    hits: Sequence[Hit] = dictionary.search("", limit, starts_with=letters(typed))
    found = [hit.word for hit in hits] or dictionary.suggest(typed, limit)
    return [_entry(dictionary, word, rank, "", []) for rank, word in enumerate(found)]


def _checked(query: Mapping[str, str]) -> dict[str, str]:
    given = {name: value.strip() for name, value in query.items() if value.strip()}
    for name in given:
        if name in _BY_CORPUS:
            raise QueryError(f"{name} needs a corpus, which this server does not have")
    if given.get("v", "en") != "en":
        raise QueryError("v is not supported: this server has only the English vocabulary")
    return given


def _limit(query: Mapping[str, str], default: int) -> int:
    text = query.get("max", str(default))
    if not re.fullmatch("[0-9]{1,4}", text) or not 1 <= int(text) <= MAX_RESULTS:
        raise QueryError(f"max must be a whole number from 1 to {MAX_RESULTS}, not {text[:20]!r}")
    return int(text)


def _entry(
    dictionary: ReverseDictionary, word: str, rank: int, flags: str, tags: list[str]
) -> Entry:
    entry: Entry = {"word": word, "score": _TOP_SCORE - rank}
    facts = dictionary.facts(word) if flags and letters(word) else None
    facts = facts or Facts(word, (), 0.0, None, None)
    if "p" in flags:
        tags = [*tags, *([_POS[pos] for pos, _ in facts.definitions] or ["u"])]
    if "r" in flags and facts.arpabet:
        tags = [*tags, f"pron:{facts.arpabet}"]
    if "f" in flags:
        tags = [*tags, f"f:{10 ** (facts.frequency - 3) if facts.frequency else 0:.6f}"]
    if "s" in flags and facts.syllables:
        entry["numSyllables"] = facts.syllables
    if tags:
        entry["tags"] = list(dict.fromkeys(tags))
    if "d" in flags and facts.definitions:
        entry["defs"] = [f"{_POS[pos]}\t{text}" for pos, text in facts.definitions]
    return entry
