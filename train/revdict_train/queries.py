"""Training queries: definitions, model-written descriptions, and templated negations."""

import re
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from wordfreq import zipf_frequency

from revdict.errors import FileError
from revdict.grammar import SHAPES
from revdict.text import FUNCTION_WORDS, letters, stem, tokens
from revdict_train.lexicon.inflections import Inflector
from revdict_train.sources import Entry

_RAREST_ANSWER = 1.8  # Zipf frequency

_OPPOSITES = ("opposite of {}", "the opposite of {}", "antonym of {}", "the reverse of {}")
_NEGATIONS = ("not {}", "not at all {}", "far from {}", "anything but {}", "isn't {}")
_ABLE = re.compile(r"(?:capable of being|able to be|possible to be|that can be|fit to be) (\w+)")
_UNABLE = ("cannot be {}", "can't be {}", "not able to be {}", "unable to be {}", "not to be {}")

Uninflected = defaultdict[tuple[str, str], list[str]]  # headwords, by form and inflection


@dataclass(frozen=True, slots=True)
class Query:
    text: str
    headwords: tuple[str, ...]  # the answers, uninflected
    pos: str
    source: str
    inflection: str = ""
    synsets: tuple[str, ...] = ()  # where the answer's sense is known
    style: str = ""
    clues: tuple[str, ...] = ()


def definitions(entries: Sequence[Entry]) -> list[Query]:
    """Each definition as a query for those of its headwords in use that it does not give away."""
    queries = []
    for entry in entries:
        text = _first_clauses(entry.definition)
        stems = {stem(token) for token in tokens(text)}
        headwords = tuple(
            lemma.spelling
            for lemma in entry.lemmas
            if not {stem(token) for token in tokens(lemma.spelling)} <= stems
            and zipf_frequency(lemma.spelling, "en") >= _RAREST_ANSWER
        )
        # A one-word gloss is mostly a bare class ("mineral"), which asks for nothing in particular.
        vague = entry.pos == "noun" and len(stems - FUNCTION_WORDS) < 2
        if headwords and not vague:
            queries.append(Query(text, headwords, entry.pos, entry.source))
    return queries


def _first_clauses(definition: str) -> str:
    """As many clauses as fit in the length of a typical query, and at least one."""
    text, *clauses = definition.split("; ")
    for clause in clauses:
        if len(text) + len(clause) > 70:
            break
        text += f"; {clause}"
    return text


def kept_for_ranker(query: Query) -> bool:
    """A fixed twentieth of GCIDE's definitions of words in use, which the encoder must not see."""
    return (
        query.source == "gcide"
        and zlib.crc32(query.text.encode()) % 20 == 0
        and zipf_frequency(query.headwords[0], "en") >= 2.5
    )


def headwords_by_form(entries: Sequence[Entry], inflector: Inflector) -> Uninflected:
    uninflected: Uninflected = defaultdict(list)
    spellings = {(lemma.spelling, entry.pos) for entry in entries for lemma in entry.lemmas}
    for spelling, pos in sorted(spellings):
        if spelling.isalpha() and zipf_frequency(spelling, "en") >= 3:
            for inflection, form in inflector.forms(spelling, pos):
                uninflected[form, inflection].append(spelling)
    return uninflected


def descriptions(folder: Path, use: str, uninflected: Uninflected) -> list[Query]:
    """The model-written descriptions for one `use`, "encoder" or "ranker"."""
    queries = []
    for path in sorted((folder / "written").glob(f"{use}-*.tsv")):
        listed = {row[0]: row[1:] for row in rows(folder / "lists" / path.name, 4)}
        for word, text in rows(path, 2):
            if tuple(listed.get(word, ())[:2]) not in SHAPES:
                raise FileError(f"{path}: its list gives no valid part of speech for {word!r}")
            pos, inflection, style = listed[word]
            headwords = tuple(uninflected[word, inflection]) if inflection else (word,)
            if headwords:
                queries.append(Query(text, headwords, pos, "written", inflection, style=style))
    return queries


def opposites(entries: Sequence[Entry], seed: int) -> list[Query]:
    """Templated queries from WordNet's antonyms, since definitions seldom negate."""
    return list(_opposites({e.synset: e for e in entries if e.synset}, Random(seed)))


def _opposites(synsets: dict[str, Entry], random: Random) -> Iterator[Query]:
    def asking_for(text: str, answer: Entry, word: str) -> Query:
        return Query(text, (word,), answer.pos, "template", synsets=(answer.synset or "",))

    for entry in synsets.values():
        similar = [synsets[link.target] for link in entry.relations if link.kind == "similar"]
        for link in entry.relations:
            if link.kind != "antonym" or not link.spellings:
                continue
            word, opposite = link.spellings
            answer = synsets[link.target]
            templates = _OPPOSITES + _NEGATIONS * (entry.pos in ("adjective", "adverb"))
            if zipf_frequency(word, "en") >= 2:
                yield asking_for(random.choice(templates).format(word), answer, opposite)
            # Opposites made by a prefix would teach only spelling, so kindred words ask too.
            kin = [
                lemma.spelling
                for near in (entry, *similar)
                for lemma in near.lemmas
                if lemma.rank == 1
                and zipf_frequency(lemma.spelling, "en") >= 3.3
                and " " not in lemma.spelling
                and letters(lemma.spelling) != letters(word)
            ]
            for other in random.sample(kin, min(len(kin), 2)):
                yield asking_for(random.choice(templates).format(other), answer, opposite)
            if able := _ABLE.match(entry.definition):
                for template in random.sample(_UNABLE, 2):
                    yield asking_for(template.format(able[1]), answer, opposite)


def rows(path: Path, width: int) -> list[list[str]]:
    try:
        lines = path.read_text("utf-8-sig").splitlines()
    except UnicodeDecodeError as error:
        raise FileError(f"{path} is not UTF-8 text") from error
    for number, line in enumerate(lines, 1):
        if line.strip() and line.count("\t") != width - 1:
            raise FileError(f"{path}, line {number}: expected {width} cells, separated by tabs")
    return [[cell.strip() for cell in line.split("\t")] for line in lines if line.strip()]
