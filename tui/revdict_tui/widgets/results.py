"""The list of words, and the five lists of a comparison."""

from collections.abc import Callable, Collection, Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from revdict import SYSTEMS, Comparison, Hit
from revdict.text import letters, printable

_SHORT_POS = {"adjective": "adj", "adverb": "adv", "other": ""}
_WIDEST_WORD = 22


class Hits(OptionList, can_focus=False):
    """The keys move its cursor while the text box keeps the focus."""

    hits: Sequence[Hit] = ()

    @property
    def hit(self) -> Hit | None:
        row = self.highlighted
        return self.hits[row] if row is not None and row < len(self.hits) else None

    def show(self, hits: Sequence[Hit], row: Callable[[Hit], Content]) -> None:
        self.hits = hits
        self.set_options(map(row, hits))

    def move(self, rows: int) -> None:
        if self.hits:
            self.highlighted = min(max((self.highlighted or 0) + rows, 0), len(self.hits) - 1)


class Found(Hits):
    def fill(self, hits: Sequence[Hit], stars: Collection[str], cursor: int = 0) -> None:
        width = min(max((len(hit.word) for hit in hits), default=0), _WIDEST_WORD)
        self.show(
            hits,
            lambda hit: Content.assemble(
                ("★" if hit.word in stars else " ", "$text-warning"),
                (printable(hit.word).ljust(width), "bold"),
                (f" {_SHORT_POS.get(hit.pos, hit.pos):<4} ", "italic $text-success"),
                printable(hit.explained),
            ),
        )
        self.highlighted = cursor if hits else None

    def cursor(self) -> Hits:
        return self


class Columns(Horizontal):
    _active = SYSTEMS.index("sense")

    def compose(self) -> ComposeResult:
        for system in SYSTEMS:
            column = Hits(id=system)
            column.border_title = system
            yield column

    def cursor(self) -> Hits:
        """The column that the cursor is in."""
        return self._columns[self._active]

    def fill(self, comparison: Comparison | None, stars: Collection[str], cursor: int = 0) -> None:
        target = letters(comparison.target or "") if comparison else ""

        # What would be cut off anyway still takes time to lay out.
        room = self.screen.size.width // 4 if self.screen.has_class("-huge") else 0

        def row(hit: Hit) -> Content:
            style = "bold underline $text-accent" if letters(hit.word) == target else "bold"
            return Content.assemble(
                ("★" * (hit.word in stars), "$text-warning"),
                (printable(hit.word), style),
                (f" {hit.sense_label}" * bool(hit.sense), "$text-success"),
                (f" {printable(hit.explained)}"[:room], "dim"),
            )

        for system, column in zip(SYSTEMS, self._columns, strict=True):
            column.show(comparison[system] if comparison else (), row)
            column.border_subtitle = comparison.standing(system) if comparison else ""
            column.set_class(bool(comparison and comparison[system].note), "-note")
            if comparison and (note := comparison[system].note):
                column.add_option(Option(Content(note), disabled=True))
        self.enter(self._active, cursor)

    def step(self, columns: int) -> None:
        self.enter((self._active + columns) % len(SYSTEMS), self.cursor().highlighted or 0)

    def enter(self, number: int, row: int) -> None:
        """Put the cursor in this column or, if it is empty, the next that is not."""
        order = [(number + shift) % len(SYSTEMS) for shift in range(len(SYSTEMS))]
        self._active = next((x for x in order if self._columns[x].hits), number)
        for column in self._columns:
            column.set_class(column is self.cursor(), "-active")
        self.cursor().highlighted = None
        self.cursor().move(row)
        self.echo()

    def echo(self) -> None:
        """Mark the cursor's word wherever else it stands."""
        hit = self.cursor().hit
        for column in self._columns:
            if column is not self.cursor():
                words = [letters(other.word) for other in column.hits]
                word = letters(hit.word) if hit else ""
                column.highlighted = words.index(word) if word in words else None

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.enter(SYSTEMS.index(event.option_list.id or ""), event.option_index)

    @property
    def _columns(self) -> list[Hits]:
        return [child for child in self.children if isinstance(child, Hits)]
