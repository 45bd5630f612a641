"""What stands in place of results while there is nothing to search."""

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Label, OptionList

from revdict.examples import FROM_THE_PAPER, TO_TRY


class Examples(OptionList, can_focus=False):
    examples: tuple[tuple[str, str], ...] = ()  # each a description and a target word

    @property
    def chosen(self) -> tuple[str, str]:
        return self.examples[self.highlighted or 0]

    def offer(self, compare: bool) -> None:
        self.examples = (
            tuple((text, word) for word, text in FROM_THE_PAPER.items())
            if compare
            else tuple((text, "") for text in TO_TRY)
        )
        self.set_options(
            Content.assemble((f"{word}: " * bool(word), "bold"), text)
            for text, word in self.examples
        )
        self.highlighted = 0

    def move(self, rows: int) -> None:
        self.highlighted = min(max((self.highlighted or 0) + rows, 0), len(self.examples) - 1)


class Welcome(Vertical):
    def compose(self) -> ComposeResult:
        yield Label("[b $text-accent]revdict[/]  Describe a thing, get the word.")
        yield Label("Start typing, or choose an example with ↑ ↓ and Enter.", classes="hint")
        yield Examples()
        yield Label("F1 shows the keys, and Ctrl+P the commands.", classes="hint last")
