"""One system in a process of its own: `worker.py SYSTEM CACHE`, with requests on standard input.

It answers each line of JSON with one, so that the benchmark can alternate between the systems and
read each one's memory apart.
"""

import json
import re
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

Search = Callable[[Any, int, int | None], list[Any]]


def load(system: str, cache: Path) -> Search:
    if system == "reference":
        from reference import Reference

        it = Reference(cache)
        return lambda text, *rest: (it.batch if isinstance(text, list) else it.search)(text, *rest)
    from revdict import ReverseDictionary

    search = ReverseDictionary().search
    return lambda text, limit, length: [hit.word for hit in search(text, limit, length=length)]


def peak_megabytes() -> float:
    # Not getrusage, whose peak a child inherits from its parent.
    peak = re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    assert peak
    return int(peak[1]) * 1024 / 1e6


if __name__ == "__main__":
    search = load(sys.argv[1], Path(sys.argv[2]))
    for line in sys.stdin:
        request = json.loads(line)
        start = time.perf_counter()
        words = search(*request)
        seconds = time.perf_counter() - start
        print(json.dumps([words, seconds, peak_megabytes()]), flush=True)
