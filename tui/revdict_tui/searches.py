"""The newest question, its answer, and the keys that are waiting for it."""

from collections import deque
from collections.abc import Callable
from functools import partial

from revdict import Comparison, Results, RevdictError
from revdict_tui.lanes import Lane
from revdict_tui.question import Question
from revdict_tui.source import Source


class Searches:
    def __init__(
        self, source: Source, lane: Lane, question: Question, show: Callable[[], None]
    ) -> None:
        self._source, self._lane, self._show = source, lane, show
        self._waiting: deque[Callable[[], None]] = deque()
        self.question = question
        self.answered: Question | None = None
        self.outcome: Results | Comparison | Exception | None = None

    @property
    def is_current(self) -> bool:
        return self.answered == self.question

    @property
    def status(self) -> str:
        outcome = self.outcome
        if outcome is None or isinstance(outcome, Exception):
            return cause(outcome) if outcome else ""
        sort = self.answered and self.answered.options.get("sort")
        verdict = "Read as" if outcome else "No word fits"
        return f"{verdict}: {outcome.reading}" + (f"; {sort} first" if sort else "")

    def ask(self, question: Question) -> None:
        self.question = question
        if question.is_empty:
            self._lane.drop()
            self._answer(question, None)
        else:
            self._lane.run(lambda: question.ask(self._source()), partial(self._answer, question))

    def then(self, action: Callable[[], None]) -> None:
        """A key that is pressed ahead of its results acts on them, not on the older ones."""
        self._waiting.append(action)
        self._go_on()

    def _answer(self, question: Question, outcome: Results | Comparison | Exception | None) -> None:
        self.answered, self.outcome = question, outcome
        self._show()
        self._go_on()

    def _go_on(self) -> None:
        while self._waiting and self.is_current:
            self._waiting.popleft()()


def cause(error: Exception) -> str:
    return str(error) if isinstance(error, RevdictError) else f"The search failed: {error!r}"
