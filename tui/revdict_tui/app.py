"""The application: loading, themes, the command palette and the clipboard."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any, ClassVar

from textual import events
from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.theme import Theme

from revdict import ENCODERS, RevdictError, ReverseDictionary
from revdict.examples import FROM_THE_PAPER
from revdict.text import printable
from revdict_tui.finder import Finder
from revdict_tui.help import Help
from revdict_tui.lanes import Lane
from revdict_tui.memory import Memory
from revdict_tui.question import Question
from revdict_tui.source import Source
from revdict_tui.widgets.box import Box
from revdict_tui.widgets.detail import Detail


class RevdictApp(App[str]):
    """With `pick`, it returns the word that is chosen."""

    TITLE = "revdict"
    CSS_PATH = "app.tcss"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-wide"), (150, "-huge")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("f1", "help", "Help", tooltip="The keys, and the syntax of patterns"),
        Binding("ctrl+q", "quit", "Quit", priority=True),
        Binding("ctrl+c", "quit", show=False, priority=True),
    ]

    def __init__(
        self,
        open_dictionary: Callable[..., ReverseDictionary],
        memory: Memory,
        text: str = "",
        *,
        compare: bool = False,
        pick: bool = False,
    ) -> None:
        super().__init__()
        self.failure: RevdictError | None = None  # why the dictionary could not be opened
        self._memory, self._pick = memory, pick
        self._source = Source(open_dictionary, self._report)
        self._loading = Lane(self)
        question = Question(printable(text), compare=compare)
        self.finder = Finder(self._source, memory, question, self._take)
        memory.on_failure = partial(self.notify, severity="warning", markup=False)
        if (theme := memory.setting("theme")) in self.available_themes:
            self.theme = str(theme)

    def get_default_screen(self) -> Screen[None]:
        return self.finder

    async def on_event(self, event: events.Event) -> None:
        """Act on each key before the next is read.

        Textual hands a letter straight to the box, but lets a bound key bubble up through several
        queues, so in fast typing a letter would overtake the Backspace before it.
        """
        if not isinstance(event, events.Key | events.Paste) or self.screen is not self.finder:
            return await super().on_event(event)
        await self.finder.ready.wait()
        focused = self.focused or self.finder.head.box
        if not isinstance(focused, Box | Detail):
            return await super().on_event(event)
        if isinstance(event, events.Paste) or event.is_printable:
            box = focused if isinstance(focused, Box) else self.finder.head.box
            self.finder.set_focus(box)
            box.write_in(event.text if isinstance(event, events.Paste) else event.character or "")
        elif bound := self.active_bindings.get(event.key):
            await self.run_action(bound.binding.action, bound.node)
        return None

    def on_mount(self) -> None:
        self.finder.head.box.border_subtitle = f"enter {'picks' if self._pick else 'copies'}"
        self.set_class(self.no_color, "-plain")
        self.theme_changed_signal.subscribe(self, self._remember_theme)
        self._loading.run(lambda: self._source().load(ENCODERS[0]), self._loaded)

    def on_unmount(self) -> None:
        self._source.close()
        self._loading.close()

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        finder, memory = self.finder, self._memory
        yield SystemCommand("Find or Compare", "Switch the view", finder.action_compare)
        for word, text in FROM_THE_PAPER.items():
            yield SystemCommand(f"Paper: {word}", text, partial(finder.start_over, text, word))
        for name in ENCODERS:
            switch = partial(finder.ask, compare=True, encoder=name)
            yield SystemCommand(f"Encoder: {name}", "For word, sense and supersense", switch)
        yield SystemCommand("History and stars", "Open past searches", finder.action_recall)
        yield SystemCommand("Clear history", "Starred words stay", finder.clear_history)
        keep = not memory.keeps_history
        title = f"Turn history {'on' if keep else 'off'}"
        yield SystemCommand(title, "What is there stays", partial(memory.keep_history, keep))
        yield SystemCommand("Theme", "Change the colours", self.action_change_theme)
        yield SystemCommand("Help", "The keys, and the syntax of patterns", self.action_help)
        yield SystemCommand("Quit", "Leave revdict", self.exit)

    def action_help(self) -> None:
        self.push_screen(Help())

    def action_give_up(self) -> None:
        if self._pick:
            self.exit()

    def _take(self, word: str, entered: bool) -> None:
        if entered and self._pick:
            self.exit(word)
            return
        # The terminal's way works over SSH, and the system's where a terminal ignores it.
        self.copy_to_clipboard(word)
        self.run_worker(partial(_copy_to_system, word), thread=True, exit_on_error=False)
        self.notify(f"Copied {word}", timeout=2, markup=False)

    def _loaded(self, outcome: Exception | None) -> None:
        if isinstance(outcome, RevdictError) and not self._source.opened:
            self.failure = outcome
            self.exit()

    def _report(self, stage: str, done: int, total: int) -> None:
        share = f" {done / total:.0%}" if total else ""
        message = f"Preparing your glossaries: {stage}{share}"
        self.call_later(self.finder.head.say, "" if total and done == total else message)

    def _remember_theme(self, theme: Theme) -> None:
        if theme.name != (self._memory.setting("theme") or "textual-dark"):
            self._memory.set("theme", theme.name)


def _copy_to_system(word: str) -> None:
    import pyperclip

    with suppress(pyperclip.PyperclipException):
        pyperclip.copy(word)
