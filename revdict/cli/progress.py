"""Progress on standard error: a bar on a terminal, and a line now and then elsewhere."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import timedelta
from typing import Any

import click

from revdict.cli.running import tell
from revdict.progress import Progress

_SECONDS_BETWEEN_LINES = 10


@contextmanager
def shown() -> Iterator[Progress]:
    with ExitStack() as bars:
        yield _Bars(bars) if sys.stderr.isatty() else _Lines()


class _Bars:
    def __init__(self, stack: ExitStack) -> None:
        self._stack, self._stage = stack, ""
        self._bar: Any = None

    def __call__(self, stage: str, done: int, total: int) -> None:
        if stage != self._stage:
            self._stack.close()
            self._stage = stage
            if not total:
                tell(stage)
                return
            bar = click.progressbar(length=total, label=f"{stage:<9}", file=sys.stderr, width=30)
            self._bar = self._stack.enter_context(bar)
        if total:
            self._bar.update(done - self._bar.pos)


class _Lines:
    def __init__(self) -> None:
        self._stage, self._started, self._told = "", 0.0, 0.0

    def __call__(self, stage: str, done: int, total: int) -> None:
        now = time.monotonic()
        if stage != self._stage:
            self._stage, self._started, self._told = stage, now, now
        if not total:
            tell(stage)
        elif done and now - self._told >= _SECONDS_BETWEEN_LINES:
            self._told = now
            left = timedelta(seconds=round((now - self._started) * (total - done) / done))
            tell(f"{stage}: {done / total:.0%}, {left} left")
