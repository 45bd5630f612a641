import csv
import gzip
import io
import json
import resource
import shutil
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import openpyxl
import pytest
from conftest import SCRIPTS
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from revdict import FileError, Glossaries, GlossaryError, QueryError, ReverseDictionary
from revdict.glossary.reading import Reader
from revdict.tables import files

ROWS = [
    ("glimmerwort", "noun", "a marsh herb whose leaves glow at night"),
    ("skarn-rider", "", "a courier who crosses the salt flats on a giant beetle"),
    ("crane", "n.", "a paper token exchanged at funerals in Zarthon"),
    ("night quell", "Verb", "to put a dragon to sleep by singing"),
    ("café noir", "", 'the "last" cup, drunk before a duel; it’s bitter'),
]
HEADER = ("term", "pos", "definition")


def delimited(rows, delimiter=",", ending="\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator=ending).writerows(rows)
    return text.getvalue()


def saved(path, rows=ROWS):
    path.parent.mkdir(exist_ok=True)
    path.write_text(delimited([HEADER, *rows]), "utf-8")
    return path


def workbook(*sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


def read(path, encoding=None, **columns):
    return [(x.term, x.pos, x.definition) for _, x in Reader(path, columns, encoding, lambda *_: 0)]


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    """A home with one glossary, for tests that change nothing."""
    folder = tmp_path_factory.mktemp("world")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("REVDICT_HOME", str(folder))
        Glossaries().add(saved(folder / "World.csv"))
        return folder, ReverseDictionary(), ReverseDictionary(glossaries=())


@pytest.fixture
def library(home, bundle):
    """Quick, since its bundle is the miniature."""
    return Glossaries(bundle)


UNTIDY = [["My world"], [], ["Part of Speech", " DEFINITION ", "Word", "notes"]]
UNTIDY += [
    x for term, pos, text in ROWS for x in ([pos, text.replace(" ", "\n", 1), term], [""] * 3)
]
RECORDS = [dict(zip(("Headword", "partOfSpeech", "gloss"), row, strict=True)) for row in ROWS]


@pytest.mark.parametrize(
    "data",
    [
        delimited(UNTIDY, ";", "\r\n").encode("utf-8-sig"),
        delimited(UNTIDY, ";", "\r\n").encode("cp1252"),
        delimited(UNTIDY, "\t", "\r\n").encode("utf-16"),
        ("sep=;\r" + delimited([HEADER, *ROWS], ";", "\r")).encode(),
        gzip.compress(delimited([HEADER, *ROWS[:2], HEADER, *ROWS[2:]]).encode()),
        workbook([["Read me"]], UNTIDY),
        workbook([HEADER, *ROWS[:2]], [HEADER, *ROWS[2:]]),
        json.dumps(RECORDS).encode(),
        json.dumps({"title": "World", "entries": RECORDS}, indent=1).encode("utf-16"),
        json.dumps({"name": "a", "description": "b", "x": RECORDS[:2], "y": RECORDS[2:]}).encode(),
        json.dumps(dict(enumerate(RECORDS))).encode(),
        "\n\n".join(map(json.dumps, RECORDS)).encode(),
        json.dumps({term: {"pos": pos, "meaning": text} for term, pos, text in ROWS}).encode(),
    ],
    ids=range(13),
)
def test_files_as_people_save_them(tmp_path, data):
    (tmp_path / "file").write_bytes(data)
    assert read(tmp_path / "file") == ROWS


def test_options_name_other_columns_and_encodings(tmp_path):
    file = tmp_path / "file"
    file.write_bytes("Русский;English;word\nснег;frozen rain;no\n".encode("cp1251"))
    assert read(file, "cp1251", term="русский", definition="English") == [
        ("снег", "", "frozen rain")
    ]
    file.write_text("cold, white stuff\tsnow\n")
    assert read(file, term="2", definition="1") == [("snow", "", "cold, white stuff")]
    file.write_text('{"snow": "frozen rain", "ice": ["frozen water"], "ice": "diamonds"}')
    assert [row[2] for row in read(file)] == ["frozen rain", "frozen water", "diamonds"]


CELL = st.text("ab ,;|\"'é\n", max_size=8).map(lambda text: f"x{text}x")


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.tuples(CELL, CELL, CELL), min_size=1, max_size=4),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_what_a_spreadsheet_writes_is_read_back(tmp_path, rows, delimiter, encoding):
    (tmp_path / "file").write_bytes(delimited([HEADER, *rows], delimiter, "\r\n").encode(encoding))
    assert read(tmp_path / "file") == [tuple(" ".join(x.split()) for x in row) for row in rows]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (
            b"snow,frozen rain\n",
            "no header row with the columns term and definition.*--term-column",
        ),
        (b"term,word,definition\na,b,c\n", "for the term, term and word"),
        (b"term,definition,\nsnow,cold, white\n", "line 2: more cells"),
        (
            b'{"title": "World", "terms": {"snow": "frozen rain"}}',
            "under 'terms' has no definition",
        ),
        (b"term,definition\nsnow,cold, white\n", "line 2: more cells"),
        (b"term,definition\nsnow,\n", r"no row to add \(no definition\)"),
        (b'[{"en": "snow"}]', "columns term and definition"),
        (workbook([HEADER, *ROWS])[:-200], "not a whole Excel workbook"),
        (gzip.compress(b"term,definition\na,b\n")[:-9], "truncated"),
        (b"\xd0\xcf\x11\xe0" + bytes(20), "save it as .xlsx"),
        (b"\x89PNG\r\n\x1a\n" + bytes(20), "not a text file"),
        (gzip.compress(bytes(300_000)), "over the limit"),
    ],
    ids=range(12),
)
def test_a_bad_file_names_the_cause(library, tmp_path, monkeypatch, data, cause):
    monkeypatch.setattr(files, "MAX_BYTES", 200_000)
    (tmp_path / "file").write_bytes(data)
    with pytest.raises(FileError, match=cause):
        library.add(tmp_path / "file")
    assert library.list() == []


def test_added_terms_are_found_among_the_built_in_words(world):
    _, dictionary, plain = world
    hits = dictionary.search("a swamp plant that shines in the dark")
    assert ("glimmerwort", "glossary:world") in [(hit.word, hit.source) for hit in hits[:3]]
    assert {hit.source for hit in hits} > {"glossary:world"}
    assert "skarn-rider" in [
        x.word for x in dictionary.search("he carries letters over the desert, riding a beetle")
    ]
    assert plain.define("glimmerwort") == []


def test_filters_patterns_define_and_spelling_know_them(world):
    _, dictionary, _ = world

    def words(text="", **options):
        return [hit.word for hit in dictionary.search(text, **options)]

    assert words("gl?mmerw*") == ["glimmerwort"]
    assert words("a plant", glossary="World", pos="verb") == ["night quell"]
    assert words(glossary="world", rhymes_with="bell", syllables=2) == ["night quell"]
    assert sorted(words("anything", glossary="world")) == sorted(row[0] for row in ROWS)
    assert "glimmerwort" not in words("a glowing herb", like="glimmerwort")
    assert {x.source for x in dictionary.define("crane")} >= {"wordnet", "glossary:world"}
    assert dictionary.define("cafe noir")[-1].explained.startswith('[glossary:world] the "last"')
    reading = dictionary.search("glimerwort from zarthon").reading
    assert reading.corrections == (("glimerwort", "glimmerwort"),)
    with pytest.raises(QueryError, match="unknown glossary 'x': choose from world"):
        words("a plant", glossary="x")


def test_the_built_in_words_are_as_they_were(world):
    _, dictionary, plain = world
    for word in ("geese", "hot", "Turkey", "give up", "zymurgy", "a"):
        assert dictionary.define(word) == plain.define(word)
    for options in (
        {"rhymes_with": "nation"},
        {"pattern": "b*z"},
        {"pattern": "g*", "sort": "a-z"},
    ):
        assert dictionary.search(**options) == plain.search(**options)
    ours, theirs = (x.compare("more than one young dog", 3) for x in (dictionary, plain))
    assert ours["sense"] == theirs["sense"]
    assert [hit.word for hit in ours["best"]] == [hit.word for hit in theirs["best"]]


def test_the_commands(run, home, bundle, tmp_path):
    rows = [*ROWS, ROWS[0], ("", "", "lost"), ("x" * 70, "", "long"), ("esc", "", "\x1b[2Jred")]
    added = run("--data", bundle, "glossary", "add", saved(tmp_path / "My World.csv", rows))
    assert added.stdout.startswith("Added my-world: 6 entries (6 newly embedded), 3 skipped.")
    assert "1  no term (first at line 8)" in added.stdout
    assert run("glossary", "list").stdout.startswith("my-world\t6\t")
    assert run("--data", bundle, "e?c").stdout == "esc\tother\t[glossary:my-world] red\n"
    assert run("glossary", "remove", "My-World").returncode == 0
    assert run("glossary", "list").returncode == run("--data", bundle, "e?c").returncode == 1
    assert not any(b"marsh herb" in x.read_bytes() for x in home.rglob("*") if x.is_file())


def test_what_is_left_out_of_a_workbook_is_counted(library, tmp_path):
    rows = [HEADER, ("name", "N/A", "meaning_x000D_"), ("lookup", "", "#N/A")]
    (tmp_path / "a.xlsx").write_bytes(workbook(rows, [("Place", "Definition"), ("Oz", "a land")]))
    added = library.add(tmp_path / "a.xlsx")
    assert added.skipped == {"on a sheet without the columns": 2, "no definition": 1}
    [[entry]] = library.list()[0].chunks()
    assert (entry.text, entry.part_of_speech) == ("name: meaning", "other")


def test_adding_again_replaces_and_embeds_only_what_changed(library, bundle, tmp_path):
    library.add(saved(tmp_path / "a.csv"))
    added = library.add(saved(tmp_path / "a.csv", [*ROWS[1:], ("new", "", "fresh")]))
    assert (added.replaced, added.entries, added.embedded) == (True, 5, 1)
    dictionary = ReverseDictionary(bundle)
    assert [bool(dictionary.define(x)) for x in ("new", "glimmerwort")] == [True, False]


def test_another_file_of_the_same_name_replaces_nothing_unasked(library, tmp_path):
    library.add(saved(tmp_path / "a.csv"))
    with pytest.raises(GlossaryError, match="came from another file"):
        library.add(saved(tmp_path / "b/a.csv", ROWS[:1]))
    assert library.add(tmp_path / "b/a.csv", "a").replaced


def test_wiktionary(library, bundle, tmp_path):
    def page(word, *senses, language="en"):
        return json.dumps({"word": word, "lang_code": language, "pos": "adj", "senses": senses})

    lines = [
        page(
            "yare", {"glosses": ["Ready.", "Of a ship."], "tags": ["archaic", "UK", "transitive"]}
        ),
        page("yarer", {"glosses": ["comparative of yare"], "form_of": [{"word": "yare"}]}),
        page("gelb", {"glosses": ["yellow"]}, language="de"),
        page("yuk", {"glosses": ["Foreign."], "tags": ["slur"]}, {"tags": ["no-gloss"]}),
    ]
    (tmp_path / "wiki.jsonl.gz").write_bytes(gzip.compress("\n".join(lines).encode()))
    added = library.add(tmp_path / "wiki.jsonl.gz")
    assert (added.name, added.entries) == ("wiki", 2)
    assert {*added.skipped} == {"only points to another form", "not English", "no definition"}
    [hit] = ReverseDictionary(bundle).search("y*")
    assert (hit.pos, hit.labels) == ("adjective", ("archaic", "UK"))
    (tmp_path / "cut.jsonl").write_text("\n".join(lines)[:-5])
    with pytest.raises(FileError, match=r"line 4.*truncated"):
        library.add(tmp_path / "cut.jsonl")


def test_vectors_are_a_cache_for_each_encoder(library, home, bundle, tmp_path):
    library.add(saved(tmp_path / "a.csv", ROWS))
    (tmp_path / "a.csv").unlink()
    for damaged in (*home.glob("cache/vectors/*/*"), *home.glob("cache/merged/*/index/*")):
        damaged.write_text("junk")
    assert ReverseDictionary(bundle).define("glimmerwort")
    shutil.rmtree(home / "cache")
    assert ReverseDictionary(bundle).define("glimmerwort")
    assert ReverseDictionary().search("a marsh herb that glows")[0].word == "glimmerwort"


def test_format_1_opens_and_a_newer_one_is_refused(library, home, bundle):
    (home / "glossaries").mkdir(parents=True)
    with closing(sqlite3.connect(home / "glossaries/old.sqlite")) as database:
        database.executescript(
            """PRAGMA user_version = 1;
            CREATE TABLE about (file, added, entries, revision);
            CREATE TABLE entries (term, definition, pos, labels, examples);
            INSERT INTO about VALUES ('old.csv', '2027-01-01', 1, 'abc');
            INSERT INTO entries VALUES ('yare', 'ready', 'adj', 'archaic', 'be yare');"""
        )
        [sense] = ReverseDictionary(bundle).define("yare")
        assert (sense.pos, sense.labels, sense.examples) == (
            "adjective",
            ("archaic",),
            ("be yare",),
        )
        database.execute("PRAGMA user_version = 2")
    with pytest.raises(GlossaryError, match="upgrade revdict"):
        ReverseDictionary(bundle)


def many(count, tag=""):
    return [(f"term{tag}{n}", "", f"meaning {n}") for n in range(count)]


def test_a_kill_leaves_the_old_glossary_and_the_add_resumes(library, bundle, tmp_path):
    library.add(saved(tmp_path / "a.csv"))
    code = (
        "import os, sys, revdict; revdict.Glossaries(sys.argv[1]).add(sys.argv[2], "
        "progress=lambda stage, done, total: done >= 64 and os.kill(os.getpid(), 9))"
    )
    command = [SCRIPTS / "python", "-c", code, bundle, saved(tmp_path / "a.csv", many(100))]
    assert subprocess.run(command, check=False).returncode == -9
    assert ReverseDictionary(bundle).define("glimmerwort")
    assert library.add(tmp_path / "a.csv").embedded == 100 - 64


@pytest.mark.parametrize("room", [1000, 200_000])
def test_a_full_disk_leaves_the_old_glossary(library, bundle, tmp_path, room):
    library.add(saved(tmp_path / "a.csv"))
    result = subprocess.run(
        [
            SCRIPTS / "revdict",
            "--data",
            bundle,
            "glossary",
            "add",
            saved(tmp_path / "a.csv", many(9)),
        ],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        capture_output=True,
        text=True,
        check=False,
    )
    assert (result.returncode, "no glossary was changed" in result.stderr) == (2, True)
    assert ReverseDictionary(bundle).define("glimmerwort")


def test_adds_at_once_do_not_corrupt_each_other(run, library, bundle, tmp_path):
    def add(tag, name):
        file = saved(tmp_path / f"{tag}.csv", many(200, tag))
        return run("--data", bundle, "glossary", "add", file, "--name", name).returncode

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(add, "xyz", ["same", "same", "other"])) == [0, 0, 0]
    found = [len(ReverseDictionary(bundle).search(f"term{x}*", 999)) for x in "xyz"]
    assert found in ([200, 0, 200], [0, 200, 200])


@pytest.mark.parametrize("name", ["../x", "/x", "a/b", "a\\b", "..", "", "x" * 65, "a\0", "a\n"])
def test_a_name_cannot_lead_outside_its_folder(library, tmp_path, name):
    for call in (
        lambda: library.add(saved(tmp_path / "a.csv"), name),
        lambda: library.remove(name),
    ):
        with pytest.raises(GlossaryError, match="name takes"):
            call()
    assert list(tmp_path.iterdir()) == [tmp_path / "a.csv"]
