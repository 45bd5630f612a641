"""The main screen: it turns keys into a question, and shows the newest answer."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from textual import on
from textual.app import ComposeResult
from textual.containers import Container, Horizontal
from textual.content import Content
from textual.screen import Screen
from textual.timer import Timer
from textual.widgets import Footer, Input, Label, OptionList

from revdict import ENCODERS, Comparison, Hit, Results, RevdictError
from revdict.text import printable
from revdict_tui import keys
from revdict_tui.lanes import Lane
from revdict_tui.memory import Memory, Star
from revdict_tui.question import Question, Step
from revdict_tui.recall import Recall
from revdict_tui.source import Source
from revdict_tui.widgets.box import Box
from revdict_tui.widgets.detail import Detail, Page
from revdict_tui.widgets.filters import Filters
from revdict_tui.widgets.results import Columns, Found, Hits
from revdict_tui.widgets.welcome import Examples, Welcome

_DETAIL_DELAY = 0.06  # seconds: the results are drawn first
_ENCODER_KEYS = (
    "[$text-accent]^e[/] encoder [@click=screen.encoder]{}[/]  [$text-accent]^g[/] target"
)
_COLUMN_KEYS = "  [$text-accent]tab[/] column  [$text-accent]^d[/] senses"
_PAUSE = 2.0  # seconds without a key, after which a search enters the history


class Finder(Screen[None]):
    BINDINGS = keys.FINDER
    AUTO_FOCUS = "#query"

    def __init__(
        self, source: Source, memory: Memory, question: Question, take: Callable[[str, bool], None]
    ) -> None:
        """`take` is given a word to copy, and whether it was chosen with Enter."""
        super().__init__()
        self._source, self._memory, self._take = source, memory, take
        self.question = question
        self.answered: Question | None = None
        self._answer: Results | Comparison | None = None
        self._waiting: list[Callable[[], None]] = []
        self._stars = {star.word for star in memory.stars()}
        self._searching, self._defining = Lane(self), Lane(self)
        self._delayed: dict[str, Timer] = {}
        self._box = Box(placeholder="Describe it, or type a pattern", id="query")
        self._target = Box(placeholder="a word to rank", id="target", compact=True)
        self._reading, self._steps = Label(id="reading"), Label(id="steps")
        self._found, self._columns, self._detail = Found(), Columns(), Detail()

    def compose(self) -> ComposeResult:
        yield self._box
        yield self._reading
        yield self._steps
        yield Horizontal(Label(id="encoder"), self._target, Label(_COLUMN_KEYS), id="comparing")
        yield Welcome()
        yield Container(self._found, self._columns, self._detail, id="answer")
        yield Footer(compact=True, show_command_palette=False)

    def on_mount(self) -> None:
        self._box.put(self.question.text)
        self._show_mode()
        self._search()

    def on_unmount(self) -> None:
        if "history" in self._delayed and self._answer:
            self._memory.record(self.question.text)
        self._searching.close()
        self._defining.close()

    def on_resize(self) -> None:
        self.call_after_refresh(self._refill)

    def say(self, message: str, is_error: bool = False) -> None:
        self._reading.set_class(is_error, "-error").update(Content(printable(message)))

    def tell(self, news: str) -> None:
        self.notify(printable(news), timeout=2, markup=False)

    def ask(self, **changes: Any) -> None:
        before, self.question = self.question, replace(self.question, **changes)
        if (before.compare, before.encoder) != (self.question.compare, self.question.encoder):
            self._show_mode()
        if before != self.question:
            self._search()

    def start_over(self, text: str, target: str = "") -> None:
        self._box.put(text)
        self._target.put(target)
        self._box.focus()
        self.ask(
            text=self._box.value,
            target=target,
            steps=(),
            compare=self.question.compare or bool(target),
        )

    def clear_history(self) -> None:
        self._record()
        self._memory.clear_history()
        self.tell("The history is cleared")

    def _search(self) -> None:
        question = self.question
        steps = " › ".join(map(str, question.steps))
        if steps or self._steps.display:
            self._steps.update(Content(printable(f"{steps}  (ctrl+z undoes)")))
            self._steps.display = bool(steps)
        if question.is_empty:
            self._searching.drop()
            self._show(question, None)
        else:
            self._searching.run(lambda: question.ask(self._source()), partial(self._show, question))

    def _show(self, question: Question, outcome: Results | Comparison | Exception | None) -> None:
        self.answered = question
        self._answer = None if isinstance(outcome, Exception) else outcome
        self.set_class(outcome is None, "-empty")
        self.say(_status(question, outcome), isinstance(outcome, Exception))
        self._fill(0)
        self._look_up()
        if question == self.question:
            self._later("history", _PAUSE, partial(self._record, is_draft=True))
            waiting, self._waiting = self._waiting, []
            for action in waiting:
                action()

    def _fill(self, cursor: int) -> None:
        answer = self._answer
        if self.question.compare:
            self._columns.fill(
                answer if isinstance(answer, Comparison) else None, self._stars, cursor
            )
        else:
            self._found.fill(answer if isinstance(answer, Results) else (), self._stars, cursor)

    def _refill(self) -> None:
        self._fill(self._cursor.highlighted or 0)

    def _show_mode(self) -> None:
        compare = self.question.compare
        self.set_class(compare, "-compare")
        self._box.border_title = "Compare" if compare else "Find"
        self.query_one(Examples).offer(compare)
        encoder = _ENCODER_KEYS.format(self.question.encoder)
        self.query_one("#encoder", Label).update(encoder)
        self.refresh_bindings()

    @property
    def _cursor(self) -> Hits:
        return (self._columns if self.question.compare else self._found).cursor()

    def _later(self, name: str, delay: float, action: Callable[[], None]) -> None:
        if name in self._delayed:
            self._delayed[name].stop()
        self._delayed[name] = self.set_timer(delay, action)

    def _record(self, is_draft: bool = False) -> None:
        if timer := self._delayed.pop("history", None):
            timer.stop()
        if self._answer:
            self._memory.record(self.question.text, is_draft)

    def _look_up(self) -> None:
        self._defining.drop()
        if hit := self._cursor.hit:
            self._later("detail", _DETAIL_DELAY, partial(self._define, hit.word, hit))
        else:
            self._later("detail", _DETAIL_DELAY, partial(self._detail.show, None))

    def _define(self, word: str, hit: Hit | None) -> None:
        def show(page: Page | Exception) -> None:
            if isinstance(page, Exception):
                self.say(_cause(page), is_error=True)
            else:
                self._detail.show(page, followed=hit is None)

        offensive = self.question.options.get("offensive", False)
        self._defining.run(
            lambda: Page(word, self._source().define(word, offensive=offensive), hit), show
        )

    def _with_word(self, action: Callable[[Star], None]) -> None:
        """Act on the word in view. A key pressed ahead of its results waits for them."""
        self.ask(text=self._box.value)
        if self.answered != self.question:
            self._waiting.append(partial(self._with_word, action))
            return
        hit, trail = self._cursor.hit, self._detail.trail
        if trail and trail[-1].senses and not trail[-1].hit:
            action(Star(trail[-1].word, trail[-1].senses[0].definition))
        elif hit:
            self._record()
            action(Star(hit.word, hit.definition))

    @on(Input.Changed)
    def _typed(self) -> None:
        steps = self.question.steps if self._box.value else ()
        self.ask(text=self._box.value, target=self._target.value, steps=steps)

    @on(Input.Submitted)
    def _entered(self, event: Input.Submitted) -> None:
        if event.input is not self._box:
            self._box.focus()
        elif replace(self.question, text=self._box.value).is_empty and self.has_class("-empty"):
            self.query_one(Examples).action_select()
        else:
            self._with_word(lambda chosen: self._take(chosen.word, True))

    @on(OptionList.OptionSelected)
    def _clicked(self, event: OptionList.OptionSelected) -> None:
        if isinstance(event.option_list, Examples):
            self.start_over(*event.option_list.examples[event.option_index])
        else:
            self._look_up()

    @on(Filters.Changed)
    def _filtered(self, event: Filters.Changed) -> None:
        self.ask(options=event.options)

    @on(Detail.Followed)
    def _followed(self, event: Detail.Followed) -> None:
        self._define(event.word, None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return keys.applies(action, self.question.compare)

    def action_move(self, rows: int) -> None:
        if self.has_class("-empty"):
            self.query_one(Examples).move(rows)
            return
        self._cursor.move(rows)
        self._columns.echo()
        self._look_up()

    def action_next(self, step: int) -> None:
        if self.question.compare and self.focused is self._box and not self.has_class("-filters"):
            self._columns.step(step)
            self._look_up()
        else:
            (self.focus_next if step > 0 else self.focus_previous)()

    def action_senses(self) -> None:
        if not self.has_class("-empty"):
            self.set_focus(self._box if self.focused is self._detail else self._detail)

    def action_step(self, like: bool) -> None:
        def add(chosen: Star) -> None:
            others = (step for step in self.question.steps if step.word != chosen.word)
            self.ask(steps=(*others, Step(chosen.word, like)))

        self._with_word(add)

    def action_undo(self) -> None:
        self.ask(steps=self.question.steps[:-1])

    def action_star(self) -> None:
        def toggle(chosen: Star) -> None:
            if was_starred := chosen.word in self._stars:
                self._memory.unstar(chosen.word)
            else:
                self._memory.star(*chosen)
            self.tell(f"{'Unstarred' if was_starred else 'Starred'} {chosen.word}")
            self._read_stars()

        self._with_word(toggle)

    def _read_stars(self) -> None:
        self._stars = {star.word for star in self._memory.stars()}
        self._refill()

    def action_copy(self) -> None:
        self._with_word(lambda chosen: self._take(chosen.word, False))

    def action_compare(self) -> None:
        self._box.focus()
        self.ask(compare=not self.question.compare)

    action_find = action_compare

    def action_encoder(self) -> None:
        self.ask(encoder=ENCODERS[(ENCODERS.index(self.question.encoder) + 1) % len(ENCODERS)])

    def action_target(self) -> None:
        self.set_focus(self._target)
        self._target.select_all()

    async def action_filters(self) -> None:
        if not self.query(Filters):
            opened = self._source.opened
            await self.mount(Filters(opened.glossaries if opened else ()), after=self._box)
        is_open = self.toggle_class("-filters").has_class("-filters")
        self.set_focus(self.query_one("#pos") if is_open else self._box)

    def action_recall(self) -> None:
        def recalled(item: str | Star | None) -> None:
            self._read_stars()
            if isinstance(item, Star):
                self.remove_class("-empty")
                self._detail.show(None)
                self._define(item.word, None)
            elif item:
                self.start_over(item)

        self._record()
        self.app.push_screen(Recall(self._memory), recalled)

    def action_escape(self) -> None:
        if self.focused is not self._box or self.has_class("-filters"):
            self.remove_class("-filters")
            self.set_focus(self._box)
        elif self._box.value or not self.has_class("-empty"):
            self._record()
            for filters in self.query(Filters):
                filters.reset()
            self.start_over("")
            self._search()
        else:
            self.app.call_later(self.app.run_action, "give_up")


def _status(question: Question, outcome: Results | Comparison | Exception | None) -> str:
    if outcome is None:
        return ""
    if isinstance(outcome, Exception):
        return _cause(outcome)
    sort = f"; {question.options['sort']} first" if "sort" in question.options else ""
    return f"{'Read as' if outcome else 'No word fits'}: {outcome.reading}{sort}"


def _cause(error: Exception) -> str:
    return str(error) if isinstance(error, RevdictError) else f"The search failed: {error!r}"
