"""Users' own dictionaries."""

from revdict.glossary.library import Added, Glossaries
from revdict.glossary.stored import Glossary

__all__ = ["Added", "Glossaries", "Glossary"]
