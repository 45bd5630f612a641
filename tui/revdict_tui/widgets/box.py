"""A text box that takes a whole paragraph."""

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.widgets import Input

from revdict.text import printable


class Box(Input):
    # Enter arrives as Ctrl+J if it was typed before the app took over the terminal.
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,ctrl+j", "screen.enter", show=False)]

    def __init__(self, placeholder: str, id: str, compact: bool = False) -> None:
        super().__init__(placeholder=placeholder, id=id, compact=compact, select_on_focus=False)
        self.cursor_blink = False

    def put(self, text: str) -> None:
        self.value = printable(text)
        self.cursor_position = len(self.value)

    def write_in(self, text: str) -> None:
        # Of a paste, Textual would keep only the first line.
        self.replace(printable(" ".join(text.splitlines())), *self.selection)
