"""The app, driven by keys and clicks, on the real engine."""

import asyncio
import os
import pty
import select
import sqlite3
import subprocess
import threading
from contextlib import asynccontextmanager, closing

import pytest
from conftest import SCRIPTS
from textual import events

from revdict import Glossaries, ReverseDictionary
from revdict_tui.app import RevdictApp
from revdict_tui.memory import FILE, Memory
from revdict_tui.widgets.detail import Detail
from revdict_tui.widgets.results import Columns, Found, Hits

BIRD = "a tall wading bird"


class User:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def screen(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def words(self):
        return [hit.word for hit in self.app.finder.query_one(Found).hits]

    async def until(self, condition):
        async with asyncio.timeout(60):
            while not condition():
                await self.pilot.pause(0.02)

    async def sees(self, text):
        try:
            await self.until(lambda: text in self.screen)
        except TimeoutError:
            pytest.fail(f"{text!r} is not on the screen:\n{self.screen}")

    def rush(self, *keys):
        """With no pause between them."""
        for key in keys:
            self.app.post_message(
                events.Key("space" if key == " " else key, key if len(key) == 1 else None)
            )

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.settle()

    async def type(self, text):
        self.app.post_message(events.Paste(text))
        await self.settle()

    async def settle(self):
        await self.pilot.pause()
        await self.until(lambda: self.app.finder.searches.is_current)
        await self.pilot.pause()


@pytest.fixture
def start(dictionary, home):
    @asynccontextmanager
    async def start(text="", size=(80, 24), opener=None, **options):
        app = RevdictApp(opener or (lambda **_: dictionary), Memory(home), text, **options)
        async with app.run_test(size=size, notifications=True) as pilot:
            user = User(pilot)
            if not opener:
                await user.settle()
            yield user

    return start


async def test_an_example_starts_a_search(start):
    async with start() as user:
        await user.press("down", "enter")
        await user.sees('Read as: "fear of heights"')
        await user.sees("acrophobia")
        await user.press("escape")
        await user.sees("choose an example")


async def test_keys_typed_while_loading_are_kept_and_enter_waits_for_them(start, dictionary):
    loaded = threading.Event()
    async with start(opener=lambda **_: loaded.wait(60) and dictionary, pick=True) as user:
        user.rush(*"old", "ctrl+u", *"a crystak", "backspace", *"l of snow", "down", "enter")
        await user.sees("a crystal of snow")
        loaded.set()
        await user.until(lambda: user.app.return_value)
    assert user.app.return_value == dictionary.search("a crystal of snow")[1].word


async def test_a_slow_older_search_never_covers_a_newer_one(start, dictionary, monkeypatch):
    begun, release, search = threading.Event(), threading.Event(), dictionary.search

    def slow(text, *args, **options):
        if text == "a cat":
            begun.set()
            release.wait(60)
        return search(text, *args, **options)

    monkeypatch.setattr(dictionary, "search", slow)
    async with start() as user:
        user.rush(*"a cat")
        await user.until(begun.is_set)
        await user.press("ctrl+u")
        release.set()
        await user.pilot.pause(0.5)
        assert user.words == []
        user.rush(*BIRD)
        await user.sees(f'"{BIRD}"')
        assert user.words[:10] == [hit.word for hit in search(BIRD, 50)[:10]]


async def test_a_pasted_paragraph_is_searched_whole(start):
    async with start() as user:
        await user.type("It is on the tip of my tongue.\r\nA morbid fear of heights.")
        assert "acrophobia" in user.words[:5]


async def test_the_matched_sense_is_first_and_related_words_lead_on_and_back(start):
    async with start("cran?:a tall wading bird", (120, 40)) as user:
        await user.sees("1. noun large long-necked wading bird")
        await user.sees("/ˈkɹeɪn/")
        await user.press("tab", "enter")
        await user.sees("crane › wading bird")
        await user.press("backspace", "right")
        assert [page.word for page in user.app.finder.query_one(Detail).trail] == ["crane"]
        row = next(n for n, x in enumerate(user.screen.splitlines()) if "narrower: whoop" in x)
        await user.pilot.click(offset=(user.screen.splitlines()[row].index("whooping") + 2, row))
        await user.sees("crane › whooping crane")
        await user.press("escape", "enter")
        assert user.app.clipboard == "crane"


async def test_filters_and_sorts(start):
    async with start(BIRD) as user:
        await user.press("ctrl+o", "enter")
        await user.sees("adjective")
        await user.press("escape", "tab", "enter", *"a-z", "enter", "tab", "tab", "5")
        await user.sees("length 5")
        assert {len(word.replace("-", "").replace(" ", "")) for word in user.words} == {5}
        assert user.words[:5] == sorted(user.words[:5], key=str.lower)
        await user.press("x")
        await user.sees("length must be a number")


async def test_steps_refine_the_list_and_are_undone(start):
    async with start(BIRD) as user:
        before = user.words
        await user.press("ctrl+n")
        liked = user.words[1]
        await user.press("down", "ctrl+l")
        await user.sees(f"not {before[0]} › more like {liked}")
        assert not {before[0], liked} & {*user.words}
        await user.press("ctrl+z", "ctrl+z")
        assert user.words == before


async def test_compare(start):
    async with start(BIRD, compare=True) as user:
        columns = user.app.finder.query_one(Columns)
        for name in ("word", "supersense", "baseline", "best", "n.01"):
            await user.sees(name)
        visited = []
        for _ in range(5):
            await user.press("tab")
            visited.append(columns.cursor().id)
            word = columns.cursor().hit.word
            for column in columns.query(Hits):
                assert bool(column.hit) == (word in [hit.word for hit in column.hits])
        assert visited == ["supersense", "baseline", "best", "word", "sense"]
        before = columns.cursor().hits
        await user.press("ctrl+e")
        await user.sees("encoder rnn")
        assert columns.cursor().hits != before
        user.rush("ctrl+g", *"heron")
        await user.until(lambda: user.screen.count("rank ") == 5)
        await user.pilot.resize_terminal(200, 50)
        await user.sees("heron grey or white wading")
        await user.pilot.resize_terminal(30, 8)
        await user.press("ctrl+t")
        assert "heron" in user.words


async def test_the_palette_has_the_papers_examples(start):
    async with start() as user:
        await user.press("ctrl+p", *"paper party")
        await user.sees("political power")
        await user.press("enter")
        await user.sees("encoder bow")
        await user.sees("rank 1")


async def test_history_stars_and_the_theme_outlive_the_app(start, home):
    async with start(BIRD) as user:
        starred = user.words[0]
        await user.press("ctrl+s", "ctrl+y")
        assert user.app.clipboard == starred
        user.app.theme = "nord"
        await user.pilot.pause()
    async with start() as user:
        assert user.app.theme == "nord"
        await user.press("ctrl+r", "enter")
        await user.sees(f"★{starred}")
        await user.press("ctrl+r", "tab", "enter")
        await user.sees("1. noun")
        user.app.finder.clear_history()
        await user.press("ctrl+r")
    assert (Memory(home).searches(), [x.word for x in Memory(home).stars()]) == ([], [starred])
    assert BIRD.encode() not in (home / FILE).read_bytes()


async def test_history_can_be_turned_off(start, home):
    async with start() as user:
        await user.press("ctrl+p", *"history off")
        await user.sees("Turn history off")
        await user.press("enter")
    async with start(BIRD) as user:
        await user.press("enter")
    assert Memory(home).searches() == []


async def test_markup_and_escapes_stay_text(start, bundle, tmp_path):
    (tmp_path / "g.csv").write_text("term,definition\n[b]old,[/x] [archaic] \x1b[31mred\n")
    Glossaries(bundle).add(tmp_path / "g.csv")
    async with start(opener=lambda **_: ReverseDictionary(bundle)) as user:
        await user.type("b?ld:[/x] \x1b[2J[@click=app.quit]")
        await user.sees("1. other [glossary:g] [/x] [archaic] red")
        await user.sees('Read as: "[/x]')
        await user.press("ctrl+s", "ctrl+l", "ctrl+r")
        await user.sees("[b]old  [/x]")
        assert "\x1b" not in user.screen


async def test_a_failed_search_shows_its_message_and_the_app_lives(start, dictionary, monkeypatch):
    async with start("снег и лёд") as user:
        await user.sees("not in the Latin alphabet")
        with monkeypatch.context() as patch:
            patch.setattr(dictionary, "search", lambda *_, **__: 1 / 0)
            await user.press("ctrl+u", "a")
            await user.sees("The search failed: ZeroDivisionError")
        await user.type(" young dog")
        assert "puppy" in user.words
        await user.press("f1")
        await user.sees("an anagram")


async def test_a_home_that_cannot_be_written_stops_nothing(start, home):
    home.write_text("a file, where the folder should be")
    async with start(BIRD) as user:
        await user.press("ctrl+s")
        await user.sees("cannot be saved")
        await user.sees(f"★{user.words[0]}")


def test_two_copies_share_one_memory_and_a_blocked_change_is_saved_later(home):
    one, other = Memory(home), Memory(home)
    one.star("a", "")
    other.star("b", "")
    with closing(sqlite3.connect(home / FILE)) as third:
        third.execute("BEGIN IMMEDIATE")
        one.star("c", "")
        assert [x.word for x in one.stars()] == ["c", "b", "a"]
    one.record("a bi", is_draft=True)
    one.record("a bird", is_draft=True)
    assert ([x.word for x in other.stars()], other.searches()) == (["c", "b", "a"], ["a bird"])


def test_a_kill_in_mid_write_loses_nothing(home):
    Memory(home).star("kept", "")
    code = (
        "import os, sqlite3, sys; d = sqlite3.connect(sys.argv[1]);"
        "d.execute('PRAGMA cache_size = 1');"
        "d.execute('UPDATE stars SET word = zeroblob(999999)'); os.kill(os.getpid(), 9)"
    )
    subprocess.run([SCRIPTS / "python", "-c", code, home / FILE], check=False)
    assert [x.word for x in Memory(home).stars()] == ["kept"]


def test_in_a_real_terminal_keys_typed_ahead_pick_a_word(home, tmp_path):
    process, terminal = pty.fork()
    if not process:
        os.execlp("sh", "sh", "-c", f"'{SCRIPTS}/revdict-tui' --pick >'{tmp_path}/word' </dev/null")
    os.write(terminal, b"a crystal of snow\r")
    with pytest.raises(OSError, match="Input/output"):
        while select.select([terminal], [], [], 60)[0]:
            os.read(terminal, 9999)
    assert os.waitpid(process, 0)[1] == 0
    assert (tmp_path / "word").read_text() == "snowflake\n"
