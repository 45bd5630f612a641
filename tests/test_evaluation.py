import csv
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from revdict import FileError
from revdict.evaluation import Case, read_cases, score

CASES = [Case("a young dog", ("puppy", "pup"), 5), Case('a "shut" door, say', ("café",))]


@pytest.mark.parametrize(
    "text",
    [
        'word\tdescription\tlength\npuppy|pup\ta young dog\t5\ncafé\ta "shut" door, say\t\n',
        'word\tdescription\tlength\npuppy|pup\ta young dog\t5\ncafé\t"a ""shut"" door, say"\n',
        'word,description,length\npuppy|pup,a young dog,5\ncafé,"a ""shut"" door, say",\n',
        "\ufeffMy clues;;\r\n\r\nLength; Clue ;ANSWER\r\n5,0;a young dog;puppy | pup\r\n;;\r\n"
        ';a "shut" door, say;café\r\n',
        '[{"word": "puppy|pup", "definitions": "a young dog", "length": 5, "sememes": []},'
        ' {"word": "café", "definitions": "a \\"shut\\" door, say"}]',
    ],
)
def test_files_as_people_save_them(tmp_path, text):
    (tmp_path / "rows").write_bytes(text.encode())
    assert read_cases(tmp_path / "rows") == CASES


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no header row"),
        (b"puppy\ta young dog\n", "no header row with the columns word and description"),
        (b"word,description\n", "no rows"),
        (b"word,description\ncaf\x81\x00,a place\n", "text"),
        (b"word,description\npuppy,young, small dog\n", "line 2: more cells"),
        (b'word,description\npuppy,"young dog\ncat,pet\n', "line 3: unexpected end"),
        (b"word,description\n\npuppy,\n", "line 3: the description is missing"),
        (b"word,description,length\npuppy,young dog,five\n", "line 2: the length 'five'"),
        (b"word,clue,definition\npuppy,a,b\n", "for the description, clue and definition"),
        (b'[{"word": "puppy"}]', "item 1: the description is missing"),
        (b'[{"word": ', "not valid JSON"),
        (b'[["puppy", "a young dog"]]', "list of objects"),
    ],
)
def test_a_bad_file_names_the_cause(tmp_path, data, cause):
    (tmp_path / "rows.csv").write_bytes(data)
    with pytest.raises(FileError, match=cause):
        read_cases(tmp_path / "rows.csv")


CELL = st.text("ab ,;\"'é", min_size=1).map(lambda text: f"x{text}x")


@given(st.lists(st.tuples(CELL, CELL), min_size=1, max_size=5), st.sampled_from(",;\t"))
def test_what_a_spreadsheet_writes_is_read_back(tmp_path_factory, rows, delimiter):
    path = tmp_path_factory.getbasetemp() / "rows.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows([("word", "description"), *rows])
    assert read_cases(path) == [Case(description, (word,)) for word, description in rows]


def test_quotes_in_a_tsv_span_lines_only_within_one_cell(tmp_path):
    rows = ["word\tdescription", 'a\t"two\nlines"', 'b\t"unclosed', 'c\t12"', 'd\t"x" or "y"']
    (tmp_path / "rows.tsv").write_text("\n".join(rows))
    found = [case.description for case in read_cases(tmp_path / "rows.tsv")]
    assert found == ["two\nlines", '"unclosed', '12"', '"x" or "y"']


def test_a_hit_ignores_case_accents_spaces_and_hyphens():
    case = Case("", ("dejavu", "other"))
    assert case.rank(["echo", "Déjà-vu", "other"]) == 2
    assert case.rank(["deja"]) is None


def test_misses_stay_in_the_denominator():
    scores = score([1, 2, 50, None])
    assert [x.value for x in scores.accuracy.values()] == [0.25, 0.5, 0.75]
    assert (scores.median_rank, scores.mrr) == (26, pytest.approx(0.38))
    assert score([1, None, None]).median_rank is None
    half = score([1] * 100 + [None] * 100).accuracy[1]
    assert (half.low, half.high) == pytest.approx((0.4314, 0.5686), abs=1e-4)


def test_evaluate_applies_the_length_and_counts_refusals_as_misses(run, tmp_path):
    rows = ["pup,a young dog,3", "puppy,a young dog,5", "puppy,a young dog,4", "puppy,!!!,"]
    (tmp_path / "rows.csv").write_text("\n".join(["word,description,length", *rows]))
    [scores] = json.loads(run("evaluate", tmp_path / "rows.csv", "--json").stdout)
    assert [x["value"] for x in scores["accuracy"].values()] == [0.5, 0.5, 0.5]
    assert (
        run("evaluate", tmp_path / "rows.csv")
        .stdout.splitlines()[1]
        .startswith("rows.csv\t4\t0.500 (0.15-0.85)")
    )
