"""A word's senses, with related words that can be followed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.style import Style
from textual.widgets import OptionList

from revdict import Hit, Sense
from revdict.text import printable
from revdict_tui.lanes import Delay, Lane
from revdict_tui.searches import cause
from revdict_tui.source import Source

_MOST_RELATED = 24
_DELAY = 0.13  # seconds: longer than a typist takes between keys


@dataclass(frozen=True)
class Page:
    word: str
    senses: Sequence[Sense]
    hit: Hit | None = None  # whose sense comes first


@dataclass(frozen=True)
class _Line:
    text: Content
    words: Sequence[str] = ()

    def drawn(self, chosen: int | None = None) -> Content:
        def link(number: int, word: str) -> Content:
            style = "reverse bold" if number == chosen else "$text-primary"
            return Content.styled(printable(word), style).stylize(Style.from_meta({"word": word}))

        return self.text + Content(", ").join(link(*x) for x in enumerate(self.words))


class Detail(OptionList):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "along(1)", "Next word", show=False),
        Binding("left", "along(-1)", "Previous word", show=False),
        Binding("enter", "follow", "Follow", show=False, tooltip="Look up the marked word"),
        Binding("backspace", "back", show=False),
    ]

    def __init__(self, source: Source) -> None:
        super().__init__()
        self.offensive = False
        self.trail: list[Page] = []
        self._source, self._lane, self._delay = source, Lane(self), Delay(self, _DELAY)
        self._blocks: list[_Line] = []
        self._marked: tuple[int, int] | None = None  # a line, and a word in it

    @property
    def followed(self) -> Page | None:
        """The word in view, unless it is the cursor's."""
        return next((page for page in self.trail[-1:] if page.senses and not page.hit), None)

    def follow_cursor(self, hit: Hit | None) -> None:
        self._lane.drop()
        self.trail = []
        self._delay.start(partial(self.open, hit.word, hit) if hit else self._draw)

    def open(self, word: str, hit: Hit | None = None) -> None:
        def show(senses: Sequence[Sense] | Exception) -> None:
            if isinstance(senses, Exception):
                self.notify(cause(senses), severity="error", markup=False)
            else:
                self.trail.append(Page(word, senses, hit))
                self._draw()

        self._delay.stop()
        self._lane.run(lambda: self._source().define(word, offensive=self.offensive), show)

    def on_unmount(self) -> None:
        self._lane.close()

    def action_back(self) -> None:
        if len(self.trail) > 1:
            self.trail.pop()
            self._draw()

    def action_follow(self) -> None:
        if self._marked:
            self.open(self._blocks[self._marked[0]].words[self._marked[1]])

    def action_along(self, step: int) -> None:
        links = [(n, i) for n, line in enumerate(self._blocks) for i in range(len(line.words))]
        if links:
            place = links.index(self._marked) + step if self._marked else 0
            self._mark(links[place % len(links)])

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        event.stop()
        line = self.highlighted
        if line is not None and (not self._marked or self._marked[0] != line):
            self._mark((line, 0) if self._blocks[line].words else None)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()

    def on_focus(self) -> None:
        # The matched sense stays in view, so only a word of its own is marked.
        if not self._marked and any(line.words for line in self._blocks[:3]):
            self.action_along(0)

    def on_blur(self) -> None:
        self._mark(None)

    def on_click(self, event: events.Click) -> None:
        if word := event.style.meta.get("word"):
            event.prevent_default()
            self.open(word)

    def _mark(self, link: tuple[int, int] | None) -> None:
        if self._marked:
            self.replace_option_prompt_at_index(
                self._marked[0], self._blocks[self._marked[0]].drawn()
            )
        self._marked = link
        if link:
            self.replace_option_prompt_at_index(link[0], self._blocks[link[0]].drawn(link[1]))
            self.highlighted = link[0]

    def _draw(self) -> None:
        self._blocks, self._marked = list(_lines(self.trail[-1])) if self.trail else [], None
        self.set_options(line.drawn() for line in self._blocks)
        self.border_title = Content(printable(" › ".join(page.word for page in self.trail[-4:])))
        self.border_subtitle = "[@click=back]⌫ back[/]" if len(self.trail) > 1 else ""
        if self.has_focus:
            self.on_focus()


def _lines(page: Page) -> Iterator[_Line]:
    hit, heading = page.hit, None
    senses = sorted(page.senses, key=lambda sense: not (hit and sense.matches(hit)))
    if not senses:
        yield _Line(Content.styled("The dictionary has no entry for this word.", "dim"))
    for number, sense in enumerate(senses, 1):
        gap = "\n" * (number > 1)
        if heading != (heading := (sense.word, sense.inflection)):
            yield _Line(Content(gap) + _heading(sense))
            gap = ""
        yield _Line(
            Content.assemble(
                (f"{gap}{number}. ", "dim"),
                (f"{sense.pos} ", "italic $text-success"),
                (printable(sense.explained), "bold" if hit and sense.matches(hit) else ""),
                *((f"\n“{printable(example)}”", "italic dim") for example in sense.examples[:3]),
            )
        )
        for relation, words in sense.relations.items():
            yield _Line(Content.styled(f"{relation}: ", "dim"), words[:_MOST_RELATED])


def _heading(sense: Sense) -> Content:
    return Content.assemble(
        (f"{sense.inflection} of " if sense.inflection else "", "dim"),
        (printable(sense.word), "bold $text-accent"),
        "".join(f"  /{sound}/" for sound in sense.pronunciations),
        (f"  {', '.join(sense.forms)}", "dim"),
    )
