"""The server on loopback: load, overload, and the time from the last key to the drawn results."""

import http.client
import itertools
import re
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import urlencode

import click
import timing
from playwright.sync_api import sync_playwright
from terminal import KEY_GAP

from revdict import ReverseDictionary

Reply = tuple[int, float]  # its status, and the seconds that it took

_WATCH = """(wanted) => { window.drawn = new Promise((resolve) => {
  let pressed;
  document.addEventListener("keydown", () => pressed = performance.now());
  const look = () => requestAnimationFrame(
    document.querySelector(".reading")?.textContent === wanted
      ? () => resolve(performance.now() - pressed) : look);
  look();
}); }"""


@contextmanager
def server() -> Iterator[tuple[str, int]]:
    """Its host and port, and its process."""
    command: list[str | Path] = [Path(sys.executable).with_name("revdict-demo"), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            yield re.findall(r"//(\S+)", process.stdout.readline())[0], process.pid
        finally:
            process.terminate()


def megabytes(process: int) -> int:
    return int(re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{process}/status").read_text())[0]) // 977


def load(address: str, queries: Iterator[str], clients: int, seconds: float) -> list[Reply]:
    end = time.perf_counter() + seconds

    def client(number: int) -> list[Reply]:
        replies = []
        with closing(http.client.HTTPConnection(address)) as connection:
            while (start := time.perf_counter()) < end:
                connection.request("GET", f"/words?{urlencode({'ml': next(queries)})}")
                with connection.getresponse() as response:
                    response.read()
                replies.append((response.status, time.perf_counter() - start))
                time.sleep(int(response.getheader("Retry-After", "0")))
        return replies

    with ThreadPoolExecutor(clients) as pool:
        return [reply for replies in pool.map(client, range(clients)) for reply in replies]


def summary(replies: Sequence[Reply]) -> str:
    times = {code: [x for status, x in replies if status == code] for code, _ in replies}
    medians = (
        f"{len(x)} of {code} in {statistics.median(x) * 1000:.0f} ms" for code, x in times.items()
    )
    return ", ".join(medians)


@click.command(help=__doc__)
@timing.files
def main(files: tuple[Path, ...]) -> None:
    texts, search = timing.descriptions(files), ReverseDictionary().search
    distinct = [lead + text for lead in ("", "it is ", "this is ", "maybe ") for text in texts]
    search(distinct[-1])
    start = time.perf_counter()
    for text in texts[:400]:
        search(text, 100)
    print(f"the library: {400 / (time.perf_counter() - start):.1f} queries a second")

    with server() as (address, process):
        queries = itertools.cycle(distinct)
        for _ in range(3):
            start = time.perf_counter()
            replies = load(address, queries, 16, 20)
            rate = len(replies) / (time.perf_counter() - start)
            print(f"16 clients: {rate:.1f} a second, {summary(replies)}, {megabytes(process)} MB")
        print(f"200 clients: {summary(load(address, queries, 200, 6))}")
        print(f"then one client: {summary(load(address, queries, 1, 2))}")

        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            for view in ("find", "compare"):
                page.goto(f"http://{address}/?tab={view}")
                page.wait_for_timeout(3000)
                times = []
                for text in [x for x in texts if len(x) > 20 and x[-1].isalpha()][:20]:
                    page.fill("#q input", text[:-5])
                    page.evaluate(_WATCH, f"Read as: {search(text).reading}")
                    page.wait_for_timeout(500)
                    page.keyboard.type(text[-5:], delay=KEY_GAP * 1000)
                    times.append(page.evaluate("window.drawn"))
                print(f"{view}: last key to results, median {statistics.median(times):.0f} ms")


if __name__ == "__main__":
    main()
