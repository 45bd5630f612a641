"""The terminal app in tmux: its start, and the time from the last key to the drawn results."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click
import timing
from report import table

from revdict import ReverseDictionary

KEY_GAP = 0.12  # seconds: 100 words a minute


def tmux(*arguments: str) -> str:
    command = ["tmux", "-u", "-L", f"revdict-{os.getpid()}", *arguments]
    return subprocess.check_output(command, text=True)


def seconds_until(text: str, start: float) -> float:
    while text not in tmux("capture-pane", "-p"):
        assert time.perf_counter() - start < 30, text
        time.sleep(0.003)
    return time.perf_counter() - start


def start_app(size: tuple[int, int], *options: str) -> float:
    program = str(Path(sys.executable).with_name("revdict-tui"))
    start = time.perf_counter()
    tmux("new", "-d", "-x", str(size[0]), "-y", str(size[1]), program, "--no-history", *options)
    return seconds_until("Describe it", start)


def stop_app() -> None:
    tmux("kill-server")
    time.sleep(1)


def last_key(text: str, shown: str) -> float:
    """The last five keys come at typing speed. The reading is drawn together with the results."""
    tmux("send", "C-u")
    tmux("send", "-l", "--", text[:-5])
    time.sleep(0.5)
    for key in text[-5:]:
        time.sleep(KEY_GAP)
        start = time.perf_counter()
        tmux("send", "-l", "--", key)
    return seconds_until(shown, start)


@click.command(help=__doc__)
@timing.files
def main(files: tuple[Path, ...]) -> None:
    search = ReverseDictionary().search
    texts = [x for x in timing.descriptions(files) if 20 < len(x) < 60 and x[-1].isalpha()]
    # A whole line, since the corrector can give the same start before the last key.
    lines = ((text, f"Read as: {search(text).reading}\n") for text in texts[:40])
    readings = dict([pair for pair in lines if len(pair[1]) < 76][:15])
    rows = []
    with tempfile.TemporaryDirectory() as os.environ["REVDICT_HOME"]:
        for size in ((80, 24), (200, 50)):
            for options in ([], ["--compare"]):
                started = start_app(size, *options)
                time.sleep(3)
                median = statistics.median(last_key(*pair) for pair in readings.items())
                view = f"{'Compare' if options else 'Find'}, {size[0]}x{size[1]}"
                rows.append([view, f"{started:.2f} s", f"{median * 1000:.0f} ms"])
                stop_app()
    table(["view", "start to the box", "last key to results, median"], rows)


if __name__ == "__main__":
    main()
