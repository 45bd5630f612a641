"""Every error that revdict raises on purpose. Each message is one line, fit to show a user."""


class RevdictError(Exception):
    """The base of all of revdict's errors."""


class QueryError(RevdictError):
    """A description, pattern or option cannot be searched."""


class UnknownSoundError(QueryError):
    """A filter compares sounds with a word that has no known pronunciation."""


class BundleError(RevdictError):
    """A bundle is missing, damaged, stale or of another format."""


class FileError(RevdictError):
    """A file given to revdict cannot be read as what it should be."""


class GlossaryError(RevdictError):
    """A glossary cannot be named, stored, found or opened."""
