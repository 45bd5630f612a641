"""A reverse dictionary: describe a thing, get the word."""

from revdict.dictionary import ReverseDictionary
from revdict.errors import BundleError, FileError, QueryError, RevdictError
from revdict.query.filters import Filter
from revdict.results import Hit, Reading, Results
from revdict.senses import Sense

__version__ = "0.1.0"

__all__ = [
    "BundleError",
    "FileError",
    "Filter",
    "Hit",
    "QueryError",
    "Reading",
    "Results",
    "RevdictError",
    "ReverseDictionary",
    "Sense",
]
