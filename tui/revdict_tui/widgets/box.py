"""A text box that takes a whole paragraph."""

from textual import events
from textual.widgets import Input

from revdict.text import printable


class Box(Input):
    def __init__(self, placeholder: str, id: str, compact: bool = False) -> None:
        super().__init__(placeholder=placeholder, id=id, compact=compact, select_on_focus=False)
        self.cursor_blink = False

    def put(self, text: str) -> None:
        self.value = printable(text)
        self.cursor_position = len(self.value)

    def replace(self, text: str, start: int, end: int) -> None:
        super().replace(printable(text), start, end)

    def on_paste(self, event: events.Paste) -> None:
        # Textual would keep only the first line.
        event.prevent_default()
        event.stop()
        self.replace(" ".join(event.text.splitlines()), *self.selection)
