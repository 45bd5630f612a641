"""The main screen: it turns keys into a question, and shows the newest answer."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from textual import on
from textual.app import ComposeResult
from textual.containers import Container
from textual.screen import Screen
from textual.widgets import Footer, Input, OptionList

from revdict import ENCODERS, Comparison, Results
from revdict_tui import keys
from revdict_tui.lanes import Delay, Lane
from revdict_tui.memory import Memory, Star
from revdict_tui.question import Question, Step
from revdict_tui.recall import Recall
from revdict_tui.searches import Searches
from revdict_tui.source import Source
from revdict_tui.widgets.detail import Detail
from revdict_tui.widgets.filters import Filters
from revdict_tui.widgets.head import Head
from revdict_tui.widgets.results import Columns, Found, Hits
from revdict_tui.widgets.welcome import Examples, Welcome

_PAUSE = 2.0  # seconds without a key, after which a search enters the history


class Finder(Screen[None]):
    BINDINGS = keys.FINDER

    def __init__(
        self, source: Source, memory: Memory, question: Question, take: Callable[[str, bool], None]
    ) -> None:
        """`take` is given a word to copy, and whether it was chosen with Enter."""
        super().__init__()
        self._source, self._memory, self._take = source, memory, take
        self._lane, self._pause = Lane(self), Delay(self, _PAUSE)
        self.searches = Searches(source, self._lane, question, self._show)
        self._stars = {star.word for star in memory.stars()}
        self._recorded = ""
        self.ready = asyncio.Event()  # keys that were typed ahead come before the screen is up
        self.head, self._detail = Head(question.text), Detail(source)
        self._found, self._columns = Found(), Columns()

    @property
    def question(self) -> Question:
        return self.searches.question

    def compose(self) -> ComposeResult:
        yield self.head
        yield Welcome()
        yield Container(self._found, self._columns, self._detail, id="answer")
        yield Footer(compact=True, show_command_palette=False)

    def on_mount(self) -> None:
        self.set_focus(self.head.box)
        self._show_question(None)
        self.searches.ask(self.question)
        self.ready.set()

    def on_unmount(self) -> None:
        self._record()
        self._lane.close()

    def on_resize(self) -> None:
        self.call_after_refresh(self._refill)

    def ask(self, **changes: Any) -> None:
        """Search what the boxes hold now, with these changes."""
        before, text = self.question, self.head.box.value
        is_emptied = before.text and not text
        steps = () if is_emptied else before.steps
        typed = replace(before, text=text, target=self.head.target.value, steps=steps)
        question = replace(typed, **changes)
        if question != before:
            self.searches.ask(question)
            self._show_question(before)

    def start_over(self, text: str, target: str = "") -> None:
        self.head.box.put(text)
        self.head.target.put(target)
        self.set_focus(self.head.box)
        self.ask(steps=(), compare=self.question.compare or bool(target))

    def clear_history(self) -> None:
        self._record()
        self._memory.clear_history()
        self.notify("The history is cleared", timeout=2)

    def _show_question(self, before: Question | None) -> None:
        self.head.show(self.question, before)
        if not before or before.compare != self.question.compare:
            self.set_class(self.question.compare, "-compare")
            self.query_one(Examples).offer(self.question.compare)
            self.refresh_bindings()

    def _show(self) -> None:
        outcome = self.searches.outcome
        self.set_class(outcome is None, "-empty").set_class(False, "-starred")
        self.head.say(self.searches.status, isinstance(outcome, Exception))
        self._fill(0)
        self._look_up()
        self._pause.start(partial(self._record, is_draft=True))

    def _fill(self, cursor: int) -> None:
        found = self.searches.outcome
        if self.question.compare:
            self._columns.fill(
                found if isinstance(found, Comparison) else None, self._stars, cursor
            )
        else:
            self._found.fill(found if isinstance(found, Results) else (), self._stars, cursor)

    def _refill(self) -> None:
        self._stars = {star.word for star in self._memory.stars()}
        self._fill(self._cursor.highlighted or 0)

    @property
    def _cursor(self) -> Hits:
        return (self._columns if self.question.compare else self._found).cursor()

    def _look_up(self) -> None:
        self._detail.offensive = self.question.options.get("offensive", False)
        self._detail.follow_cursor(self._cursor.hit)

    def _record(self, is_draft: bool = False) -> None:
        found = self.searches.outcome
        if isinstance(found, Results | Comparison) and found and found.query != self._recorded:
            self._memory.record(found.query, is_draft)
            self._recorded = "" if is_draft else found.query

    def _soon(self, action: Callable[[], None]) -> None:
        self.ask()
        self.searches.then(action)

    def _with_word(self, action: Callable[[Star], None]) -> None:
        """Act on the word that was followed to, or else on the one under the cursor."""

        def act() -> None:
            page, hit = self._detail.followed, self._cursor.hit
            if chosen := (page.senses[0] if page else hit):
                self._record()
                action(Star(page.word if page else chosen.word, chosen.definition))

        self._soon(act)

    @on(Input.Changed)
    def _typed(self) -> None:
        self.ask()

    @on(OptionList.OptionSelected)
    def _clicked(self, event: OptionList.OptionSelected) -> None:
        if isinstance(event.option_list, Examples):
            self.start_over(*event.option_list.examples[event.option_index])
        else:
            self._look_up()

    @on(Filters.Changed)
    def _filtered(self, event: Filters.Changed) -> None:
        self.ask(options=event.options)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return keys.applies(action, self.question.compare, isinstance(self.focused, Input))

    def action_enter(self) -> None:
        self.ask()
        if self.focused is not self.head.box:
            self.set_focus(self.head.box)
        elif self.has_class("-empty") and self.question.is_empty:
            self.start_over(*self.query_one(Examples).chosen)
        else:
            self._with_word(lambda chosen: self._take(chosen.word, True))

    def action_move(self, rows: int, columns: int = 0) -> None:
        def move() -> None:
            if self.has_class("-empty"):
                self.query_one(Examples).move(rows)
                return
            self._cursor.move(rows)
            self._columns.step(columns)
            self._look_up()

        self._soon(move)

    def action_next(self, step: int) -> None:
        if self.has_class("-filters"):
            (self.focus_next if step > 0 else self.focus_previous)()
        elif self.focused is not self.head.box:
            self.set_focus(self.head.box)
        elif self.question.compare:
            self.action_move(0, step)
        else:
            self.action_senses()

    def action_senses(self) -> None:
        if self.focused is self._detail:
            self.set_focus(self.head.box)
        elif self._cursor.hit or self._detail.followed:
            self.set_focus(self._detail)

    def action_step(self, like: bool) -> None:
        def add(chosen: Star) -> None:
            others = (step for step in self.question.steps if step.word != chosen.word)
            self.ask(steps=(*others, Step(chosen.word, like)))

        self._with_word(add)

    def action_undo(self) -> None:
        self._soon(lambda: self.ask(steps=self.question.steps[:-1]))

    def action_star(self) -> None:
        def toggle(chosen: Star) -> None:
            if was_starred := chosen.word in self._stars:
                self._memory.unstar(chosen.word)
            else:
                self._memory.star(*chosen)
            news = f"{'Unstarred' if was_starred else 'Starred'} {chosen.word}"
            self.notify(news, timeout=2, markup=False)
            self._refill()

        self._with_word(toggle)

    def action_copy(self) -> None:
        self._with_word(lambda chosen: self._take(chosen.word, False))

    def action_compare(self) -> None:
        self.set_focus(self.head.box)
        self.ask(compare=not self.question.compare)

    action_find = action_compare

    def action_encoder(self) -> None:
        self.ask(encoder=ENCODERS[(ENCODERS.index(self.question.encoder) + 1) % len(ENCODERS)])

    def action_target(self) -> None:
        self.set_focus(self.head.target)
        self.head.target.select_all()

    async def action_filters(self) -> None:
        if not self.query(Filters):
            opened = self._source.opened
            await self.mount(Filters(opened.glossaries if opened else ()), after=self.head)
        is_open = self.toggle_class("-filters").has_class("-filters")
        self.set_focus(self.query_one("#pos") if is_open else self.head.box)

    def action_recall(self) -> None:
        def recalled(item: str | Star | None) -> None:
            self._refill()
            if isinstance(item, Star):
                self.remove_class("-empty").add_class("-starred")
                self._detail.open(item.word)
            elif item:
                self.start_over(item)

        self._record()
        self.app.push_screen(Recall(self._memory), recalled)

    async def action_escape(self) -> None:
        if self.focused is not self.head.box or self.has_class("-filters") or self._detail.followed:
            self.remove_class("-filters").set_focus(self.head.box)
            self.set_class(self.searches.outcome is None, "-empty").remove_class("-starred")
            self._look_up()
        elif self.head.box.value or not self.has_class("-empty"):
            self._record()
            for filters in self.query(Filters):
                filters.reset()
            self.start_over("")
        else:
            await self.app.run_action("give_up")
