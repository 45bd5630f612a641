"""Make the docs' pictures from the real apps: `python docs/screenshots.py`. It needs Chromium."""

import asyncio
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from revdict import ReverseDictionary
from revdict_tui.app import RevdictApp
from revdict_tui.memory import Memory

DOCS = Path(__file__).parent


async def terminal(home: Path, text: str, target: str = "") -> str:
    app = RevdictApp(ReverseDictionary, Memory(home, private=True))
    async with app.run_test(size=(116, 26)) as pilot:
        app.finder.start_over(text, target)
        while not app.finder.searches.is_current:
            await pilot.pause(0.1)
        await pilot.pause(2)
        # The picture would fetch its own font.
        svg = re.sub(r"(?s)@font-face \{.*?\}", "", app.export_screenshot())
        return svg.replace("Fira Code", "DejaVu Sans Mono")


def main(home: Path) -> None:
    pictures = {
        "find": asyncio.run(terminal(home, "to walk in a slow, relaxed way")),
        "compare": asyncio.run(terminal(home, "an organization to gain political power", "party")),
    }
    command = [Path(sys.executable).with_name("revdict-demo"), "--port", "0"]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server,
        sync_playwright() as playwright,
    ):
        try:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(viewport={"width": 1200, "height": 700})
            for name, svg in pictures.items():
                page.set_content(svg)
                page.locator("svg").screenshot(path=DOCS / f"{name}.png", omit_background=True)
            assert server.stdout
            page.goto(re.findall(r"http\S+", server.stdout.readline())[0] + "?q=a+tall+wading+bird")
            page.click("[data-word=crane]")
            page.wait_for_selector(".entry")
            page.screenshot(path=DOCS / "page.png")
        finally:
            server.terminate()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["REVDICT_HOME"]:
        main(Path(os.environ["REVDICT_HOME"]))
