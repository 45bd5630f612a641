"""The top of the screen: what is asked, and how it was read."""

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalGroup
from textual.content import Content
from textual.widgets import Label

from revdict.text import printable
from revdict_tui.question import Question
from revdict_tui.widgets.box import Box

_ENCODER_KEYS = (
    "[$text-accent]^e[/] encoder [@click=screen.encoder]{}[/]  [$text-accent]^g[/] target"
)
_COLUMN_KEYS = "  [$text-accent]tab[/] column  [$text-accent]^d[/] senses"


class Head(VerticalGroup):
    def __init__(self, text: str) -> None:
        super().__init__()
        self._first_text = text
        self.box = Box("Describe it, or type a pattern", "query")
        self.target = Box("a word to rank", "target", compact=True)
        self._reading, self._steps = Label(id="reading"), Label(id="steps")
        self._encoder = Label()

    def compose(self) -> ComposeResult:
        yield self.box
        yield self._reading
        yield self._steps
        yield Horizontal(self._encoder, self.target, Label(_COLUMN_KEYS), id="comparing")

    def on_mount(self) -> None:
        self.box.put(self._first_text)

    def say(self, message: str, is_error: bool = False) -> None:
        resized = is_error or self._reading.has_class("-error")
        self._reading.set_class(is_error, "-error")
        self._reading.update(Content(printable(message)), layout=resized)

    def show(self, question: Question, before: Question | None) -> None:
        if not before or before.steps != question.steps:
            steps = " › ".join(map(str, question.steps))
            self._steps.update(Content(printable(f"{steps}  (ctrl+z undoes)")))
            self._steps.display = bool(steps)
        if not before or (before.compare, before.encoder) != (question.compare, question.encoder):
            self.box.border_title = "Compare" if question.compare else "Find"
            self._encoder.update(_ENCODER_KEYS.format(question.encoder))
