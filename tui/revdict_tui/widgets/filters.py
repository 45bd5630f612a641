"""The filters and the sort. Each control is named after the keyword that it sets."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from textual import on
from textual.app import ComposeResult
from textual.containers import Grid, Horizontal
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Input, Label, Select

from revdict import CATEGORY_NAMES, PARTS_OF_SPEECH, SORTS
from revdict_tui.widgets.box import Box

_TYPED = {
    "length": ("letters", "5 or 5-7"),
    "starts_with": ("starts", "letters"),
    "ends_with": ("ends", "letters"),
    "syllables": ("syllables", "2 or 2-3"),
    "rhymes_with": ("rhymes", "a word"),
    "sounds_like": ("sounds", "a word"),
    "stress": ("stress", "x/ or /xx"),
}


class Filters(Grid):
    @dataclass
    class Changed(Message):
        options: dict[str, Any]

    def __init__(self, glossaries: Sequence[str]) -> None:
        super().__init__()
        self._glossaries = glossaries
        self.border_title, self.border_subtitle = "Filters", "tab next · esc close"

    def compose(self) -> ComposeResult:
        for label, control in self._controls():
            yield Horizontal(Label(label), control)

    def reset(self) -> None:
        for box in self.query(Input):
            box.clear()
        for select in self.query(Select):
            select.clear()

    @on(Input.Changed)
    @on(Select.Changed)
    def _changed(self, event: Message) -> None:
        event.stop()
        values: dict[str | None, Any] = {
            **{x.id: x.value.strip() for x in self.query(Input)},
            **{x.id: x.selection for x in self.query(Select)},
        }
        values["offensive"] = bool(values["offensive"])
        self.post_message(self.Changed({str(name): x for name, x in values.items() if x}))

    def _controls(self) -> Iterator[tuple[str, Widget]]:
        yield "type", _choice("pos", "any", PARTS_OF_SPEECH)
        yield "sort", _choice("sort", "best", list(SORTS)[1:])
        yield "category", _choice("category", "any", CATEGORY_NAMES)
        for name, (label, hint) in _TYPED.items():
            yield label, Box(hint, name, compact=True)
        if self._glossaries:
            yield "glossary", _choice("glossary", "all words", self._glossaries)
        yield "offensive", _choice("offensive", "hidden", ["shown"])


def _choice(name: str, default: str, values: Iterable[str]) -> Select[str]:
    return Select.from_values(values, prompt=default, id=name, compact=True)
