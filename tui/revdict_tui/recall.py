"""The screen of past searches and starred words."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import OptionList

from revdict.text import printable
from revdict_tui.memory import Memory, Star


class Recall(ModalScreen[str | Star | None]):
    """Gives back the search or the star that was chosen."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,ctrl+r", "dismiss", "Close"),
        Binding("delete", "remove", "Remove"),
    ]

    def __init__(self, memory: Memory) -> None:
        super().__init__()
        self._memory = memory
        self._items: dict[str | None, list[str] | list[Star]] = {}

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_subtitle = "enter open · tab switch · del remove · esc close"
            yield OptionList(id="searches")
            yield OptionList(id="stars")

    def on_mount(self) -> None:
        searches, stars = self._memory.searches(), self._memory.stars()
        self._items = {"searches": searches, "stars": stars}
        history = "History" if self._memory.keeps_history else "History (off)"
        self._fill("searches", history, [Content(printable(text)) for text in searches])
        rows = [Content.assemble((printable(x), "bold"), "  ", printable(y)) for x, y in stars]
        self._fill("stars", "Starred words", rows)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(self._items[event.option_list.id][event.option_index])

    def action_remove(self) -> None:
        options = self.focused
        if isinstance(options, OptionList) and options.highlighted is not None:
            item = self._items[options.id].pop(options.highlighted)
            options.remove_option_at_index(options.highlighted)
            if isinstance(item, Star):
                self._memory.unstar(item.word)
            else:
                self._memory.forget(item)

    def _fill(self, name: str, title: str, rows: list[Content]) -> None:
        options = self.query_one(f"#{name}", OptionList).set_options(rows)
        options.border_title = title if rows else f"{title}: none yet"
        options.highlighted = 0 if rows else None
