"""A reverse dictionary: describe a thing, get the word."""

from revdict.dictionary import SYSTEMS, ReverseDictionary
from revdict.errors import (
    BundleError,
    FileError,
    GlossaryError,
    QueryError,
    RevdictError,
    UnknownSoundError,
)
from revdict.glossary import Added, Glossaries, Glossary
from revdict.grammar import CATEGORY_NAMES, PARTS_OF_SPEECH
from revdict.listing import SORTS
from revdict.paper import ENCODERS
from revdict.paper.neighbours import Point
from revdict.query.filters import Filter
from revdict.results import Comparison, Hit, Reading, Results
from revdict.senses import Facts, Sense

__version__ = "0.1.0"

__all__ = [
    "CATEGORY_NAMES",
    "ENCODERS",
    "PARTS_OF_SPEECH",
    "SORTS",
    "SYSTEMS",
    "Added",
    "BundleError",
    "Comparison",
    "Facts",
    "FileError",
    "Filter",
    "Glossaries",
    "Glossary",
    "GlossaryError",
    "Hit",
    "Point",
    "QueryError",
    "Reading",
    "Results",
    "RevdictError",
    "ReverseDictionary",
    "Sense",
    "UnknownSoundError",
]
