"""A word's vector, its senses' vectors and their neighbours, on their two principal axes."""

from collections.abc import Iterator, Sequence

import numpy as np

from revdict import Point
from revdict.bundle import Array
from revdict_demo.page.markup import Html, join, tag

MOST_SENSES = 8

_WIDTH, _HEIGHT, _MARGIN = 480, 440, 34
_LETTER, _LINE = 7.0, 14.0  # the room that a label needs
_BIASING_WORDS = 12

_Box = tuple[float, float, float]  # a label's left, right and baseline


def draw(points: Sequence[Point]) -> Html:
    """The word's own point comes first."""
    groups = points[: 1 + MOST_SENSES]
    members = [*enumerate(groups), *((n, x) for n, y in enumerate(groups) for x in y.neighbours)]
    places = _project(np.array([x.vector for _, x in members]))
    lines = (
        tag(f"line.g{group}", x1=places[group][0], y1=places[group][1], x2=x, y2=y)
        for (group, _), (x, y) in zip(members, places, strict=True)
    )
    word = groups[0].word
    figure = tag(
        "svg",
        lines,
        _marks(members, places, len(groups)),
        viewBox=f"0 0 {_WIDTH} {_HEIGHT}",
        role="img",
        aria_label=f"The vector of {word}, those of its senses, and their nearest neighbours",
    )
    more = len(points) - len(groups)
    return join(
        tag("div.plot", figure, tag("ul", (_legend(*x) for x in enumerate(groups)))),
        tag("p.note", f"{more} rarer senses are not drawn.") if more else "",
    )


def _project(vectors: Array) -> list[list[float]]:
    left, sizes, _ = np.linalg.svd(vectors - vectors.mean(0), full_matrices=False)
    flat = np.pad(left[:, :2] * sizes[:2], ((0, 0), (0, max(2 - len(sizes), 0))))
    flat = (flat - flat.min(0)) / np.maximum(np.ptp(flat, axis=0), 1e-6)
    room = np.array([_WIDTH, _HEIGHT]) - 2 * _MARGIN
    places: list[list[float]] = (_MARGIN + flat * room).round(1).tolist()
    return places


def _marks(
    members: Sequence[tuple[int, Point]], places: list[list[float]], groups: int
) -> Iterator[Html]:
    taken = [(x - 7, x + 7, y + 4) for x, y in places[:groups]]
    for number, ((group, point), (x, y)) in enumerate(zip(members, places, strict=True)):
        is_main = number < groups
        label = (point.sense or f"{point.word} (word)") if is_main else point.word
        width = _LETTER * len(label) * (1.1 if is_main else 0.95)
        box = _free_place(x, y, width, taken)
        taken.append(box)
        yield tag(
            f"g.g{group}{'.main' * is_main}",
            tag("title", point.sense or point.word, f": {point.definition}" * bool(point.sense)),
            tag("circle", cx=x, cy=y, r=6 if is_main else 2.5),
            tag("text", label, x=round(box[0], 1), y=round(box[2], 1)),
        )


def _free_place(x: float, y: float, width: float, taken: Sequence[_Box]) -> _Box:
    """Beside the point, or as near above or below it as no other label stands."""
    options = [
        (left, left + width, y + 4 + step * _LINE / 2)
        for step in sorted(range(-24, 25), key=abs)
        for left in (x + 9, x - 9 - width)
    ]
    free = (
        (left, right, line)
        for left, right, line in options
        if left >= 0 and right <= _WIDTH and _LINE <= line <= _HEIGHT - 4
        if not any(left < b and a < right and abs(line - c) < _LINE for a, b, c in taken)
    )
    return next(free, options[0])


def _legend(group: int, point: Point) -> Html:
    if not point.sense:
        near = ", ".join(x.word for x in point.neighbours)
        text = join("one vector for every meaning", tag("p.related", f"nearest: {near}"))
    else:
        biasing = ", ".join(point.biasing_words[:_BIASING_WORDS])
        text = join(point.definition, tag("p.related", f"biasing words: {biasing}"))
    return tag(f"li.g{group}", tag("b", point.sense or point.word), " ", text)
