"""The help screen."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

_SECTIONS = {
    "Patterns": {
        "sn*w": "* is any letters",
        "l?b?n?n": "? is one letter",
        "b@#": "@ is a vowel, # a consonant",
        "a*,*z": "both patterns",
        "//listen": "an anagram",
        "sp???-ei": "without e or i",
        "*+ban": "only b, a and n",
        "??lon:a fabric": "a pattern, then a description",
    },
    "Hints, in your own words": {
        "very thirsty, starts with p": "",
        "a young dog, 5 letters": "",
        "unhappy, rhymes with drum": "",
    },
    "Keys": {
        "↑ ↓  PgUp PgDn": "move through the words",
        "Enter": "copy the word (with --pick, print it and exit)",
        "Tab  Ctrl+D": "the senses: ← → mark a word, Enter follows, ⌫ is back",
        "Ctrl+L  Ctrl+N": "more like this word; not this word",
        "Ctrl+Z": "undo the last of those steps",
        "Ctrl+S  Ctrl+Y": "star the word; copy it",
        "Ctrl+O": "filters and sorts",
        "Ctrl+R": "history and starred words",
        "Ctrl+T": "switch between Find and Compare",
        "Ctrl+P": "commands: examples, themes, history on or off",
        "Esc": "back to the box; then clear it",
        "Ctrl+Q": "quit",
    },
    "In Compare": {
        "Tab  Shift+Tab": "next and previous column",
        "Ctrl+E": "switch the encoder",
        "Ctrl+G": "name a target word, to see its rank in each system",
    },
}
_KEY_WIDTH = 16


class Help(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,f1,q", "dismiss", "Close")]

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog") as page:
            page.border_title, page.border_subtitle = "Help", "↑ ↓ scroll · esc close"
            for title, rows in _SECTIONS.items():
                yield Static(title, classes="section")
                lines = (
                    Content.assemble((key.ljust(_KEY_WIDTH), "$text-primary"), meaning)
                    for key, meaning in rows.items()
                )
                yield Static(Content("\n").join(lines))
