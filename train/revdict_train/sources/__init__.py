"""Readers that turn each dictionary into the same plain records."""

from dataclasses import dataclass

from revdict.errors import RevdictError
from revdict.text import entry_text


class MissingSourceError(RevdictError):
    """A source is not on this machine. The message says how to get it."""


@dataclass(frozen=True, slots=True)
class Lemma:
    """One of an entry's headwords."""

    spelling: str
    rank: int = 0  # 1 for the word's commonest sense in this part of speech; 0 when unknown
    count: int = 0  # uses in the sense-tagged SemCor corpus


@dataclass(frozen=True, slots=True)
class Relation:
    """A pointer to another entry. Two spellings narrow it to one lemma at each end."""

    kind: str
    target: str
    spellings: tuple[str, str] | None = None


@dataclass(frozen=True, slots=True)
class Entry:
    """One definition, with the words that it defines."""

    source: str
    pos: str
    definition: str
    lemmas: tuple[Lemma, ...]
    synset: str | None = None
    category: str | None = None
    examples: tuple[str, ...] = ()
    domains: tuple[str, ...] = ()  # WordNet's usage and region domains
    relations: tuple[Relation, ...] = ()

    @property
    def text(self) -> str:
        """What the encoder reads."""
        return entry_text([lemma.spelling for lemma in self.lemmas], self.definition)
