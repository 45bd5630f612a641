"""The lines of a file or a pipe, in groups, without waiting for more than have arrived."""

import codecs
from collections.abc import Iterator
from io import BufferedReader, IncrementalNewlineDecoder

from revdict.query.cleaning import MAX_CHARACTERS

_MOST_BYTES = 1 << 17


def arrivals(file: BufferedReader) -> Iterator[list[str]]:
    """Of an over-long line, only enough is kept to have it refused."""
    text = codecs.getincrementaldecoder("utf-8-sig")("replace")
    decoder, rest = IncrementalNewlineDecoder(text, translate=True), ""
    while True:
        chunk = file.read1(_MOST_BYTES)
        pieces = (rest + decoder.decode(chunk, final=not chunk)).split("\n")
        *lines, rest = (piece[: MAX_CHARACTERS + 1] for piece in pieces)
        if not chunk:
            yield lines + [rest] * bool(rest)
            return
        yield lines
