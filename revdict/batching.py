"""Many searches, with the encoder working ahead of the ranker."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor

from revdict.best.encoder import Encoder

# Two encoders at work already outrun the ranker, which holds the interpreter's lock.
_GROUP, _AHEAD = 128, 2


def encoded_ahead(
    encoder: Encoder, texts: Sequence[str], wanted: Callable[[str], list[str]]
) -> Iterator[str]:
    """Each of `texts`, once the encoder has ready what is `wanted` for it."""
    groups = [texts[start : start + _GROUP] for start in range(0, len(texts), _GROUP)]
    held: dict[int, list[str]] = {}

    def prepare(number: int) -> None:
        held[number] = [piece for text in groups[number] for piece in wanted(text)]
        encoder.expect(held[number])

    try:
        with ThreadPoolExecutor(_AHEAD) as pool:
            started: list[Future[None]] = []
            for number, group in enumerate(groups):
                upcoming = range(len(started), min(number + _AHEAD + 1, len(groups)))
                started += [pool.submit(prepare, x) for x in upcoming]
                started[number].result()
                yield from group
                encoder.forget(held.pop(number))
    finally:
        encoder.forget([piece for pieces in held.values() for piece in pieces])
