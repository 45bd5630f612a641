"""Which dictionary answers a request, and how many requests may wait for one."""

import asyncio
import ipaddress
import os
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar
from urllib.parse import urlsplit

from revdict import ENCODERS, RevdictError, ReverseDictionary
from revdict.progress import Progress

MAX_WAITING = 48
MAX_WAIT_SECONDS = 5.0

Result = TypeVar("Result")

_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip", "via")


class BusyError(RevdictError):
    def __init__(self) -> None:
        super().__init__("the server is busy: try again in a moment")


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


class Service:
    def __init__(
        self, data: Path | None, host: str, named: Sequence[str], progress: Progress | None = None
    ) -> None:
        """Anyone gets the `named` glossaries. With none named, the user alone gets them all."""
        self.public = self._own = ReverseDictionary(data, glossaries=named, progress=progress)
        if not named and is_loopback(host):
            own = ReverseDictionary(data, progress=progress)
            self._own = own if own.glossaries else self.public
        self._own.load(ENCODERS[0])
        self._threads = ThreadPoolExecutor(min(os.cpu_count() or 1, 4))
        self._waiting = 0

    def dictionary(self, headers: Mapping[str, str]) -> ReverseDictionary:
        return self._own if _is_the_users(headers) else self.public

    def hides_glossaries(self, headers: Mapping[str, str]) -> bool:
        return self.dictionary(headers) is not self._own

    async def run(
        self, headers: Mapping[str, str], work: Callable[[ReverseDictionary], Result]
    ) -> Result:
        """Do `work` in its turn, or raise BusyError soon."""
        if self._waiting >= MAX_WAITING:
            raise BusyError
        self._waiting += 1
        job = self._threads.submit(work, self.dictionary(headers))
        # Only a job that has not begun can be cancelled.
        deadline = asyncio.get_running_loop().call_later(MAX_WAIT_SECONDS, job.cancel)
        try:
            await asyncio.wait([outcome := asyncio.wrap_future(job)])
            if outcome.cancelled():
                raise BusyError
            return outcome.result()
        finally:
            deadline.cancel()
            self._waiting -= 1


def _is_the_users(headers: Mapping[str, str]) -> bool:
    """Loopback also carries what a proxy passes on, and what any site in a browser asks for."""
    host = headers.get("host", "")
    try:
        return (
            is_loopback(urlsplit(f"//{host}").hostname)
            and headers.get("origin", f"http://{host}") == f"http://{host}"
            and headers.get("sec-fetch-site", "none") in ("none", "same-origin")
            and not any(name in headers for name in _PROXY_HEADERS)
        )
    except ValueError:
        return False
