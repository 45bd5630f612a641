"""Slow work, off the screen's thread."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from textual.message_pump import MessagePump
from textual.timer import Timer

Result = TypeVar("Result")


class Lane:
    """Runs one job at a time, in order, and skips those that a newer one has overtaken.

    A Textual worker that is cancelled runs on, so fast typing would pile up searches.
    """

    def __init__(self, owner: MessagePump) -> None:
        self._owner, self._thread = owner, ThreadPoolExecutor(1)
        self._newest = self._dropped = 0

    def run(self, job: Callable[[], Result], then: Callable[[Result | Exception], None]) -> None:
        """`then` is called on the screen's thread, with the result or with what was raised."""
        self._newest = number = self._newest + 1

        def deliver(outcome: Result | Exception) -> None:
            if number > self._dropped:
                then(outcome)

        def work() -> None:
            if number == self._newest:
                outcome: Result | Exception
                try:
                    outcome = job()
                except Exception as error:
                    outcome = error
                self._owner.call_later(partial(deliver, outcome))

        self._thread.submit(work)

    def drop(self) -> None:
        """Deliver nothing that has been asked for so far."""
        self._dropped = self._newest = self._newest + 1

    def close(self) -> None:
        self.drop()
        self._thread.shutdown(wait=False)


class Delay:
    """Runs the action that was last started, once no other has been for so many seconds."""

    def __init__(self, owner: MessagePump, seconds: float) -> None:
        self._owner, self._seconds = owner, seconds
        self._timer: Timer | None = None

    def start(self, action: Callable[[], None]) -> None:
        self.stop()
        self._timer = self._owner.set_timer(self._seconds, action)

    def stop(self) -> None:
        if self._timer:
            self._timer.stop()
