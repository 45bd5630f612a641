"""The installed commands."""

import io
import json
import os
import pty
import re
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest
from conftest import SCRIPTS
from hypothesis import given
from hypothesis import strategies as st

import revdict
from revdict.bundle import SHIPPED
from revdict.cli.lines import arrivals


def test_a_pipe_gets_plain_lines(run):
    result = run("a crystal of snow", "-n", 3)
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.splitlines()[0] == "snowflake\tnoun\ta crystal of snow"
    assert len(result.stdout.splitlines()) == 3
    assert run("-n", 3, "a", "crystal", "of", "snow").stdout == result.stdout


def test_a_terminal_gets_a_table_in_which_text_stays_text():
    screen, terminal = pty.openpty()
    command = [SCRIPTS / "revdict", "more than one goose\x07", "-n", "1"]
    subprocess.run(command, stdout=terminal, stderr=terminal, check=True)
    shown = re.sub(r"\x1b\[[\d;]*m", "", os.read(screen, 10_000).decode())
    assert re.search(r"1 +geese +noun +\[plural of goose] ", shown)
    assert "\x07" not in shown


def test_json_holds_the_reading_and_the_results(run):
    answer = json.loads(
        run("find", "a yuong dog", "--length", "5", "--pos", "noun", "--json").stdout
    )
    assert answer["query"] == "a yuong dog"
    assert answer["reading"]["corrections"] == [["yuong", "young"]]
    assert {"name": "length", "value": "5"} in answer["reading"]["filters"]
    assert answer["results"][0]["word"] == "puppy"
    assert {"word", "pos", "definition", "score"} <= set(answer["results"][0])


def test_the_reading_goes_to_standard_error(run):
    result = run("a yuong dog (5)")
    assert result.stderr == 'Read as: "a young dog"; length 5; yuong corrected to young\n'


def test_define(run):
    shown = run("define", "geese").stdout
    assert shown.startswith("plural of goose  noun  /ˈɡus/")
    assert "broader: " in shown
    assert (
        json.loads(run("define", "give", "up", "--json").stdout)["senses"][0]["word"] == "give up"
    )
    unknown = run("define", "elefant")
    assert (unknown.returncode, unknown.stdout) == (1, "")
    assert "Did you mean elephant" in unknown.stderr


def test_version_help_and_completion(run, dictionary):
    assert (
        run("--version").stdout == f"revdict {revdict.__version__} (bundle {dictionary.version})\n"
    )
    assert 'revdict "a crystal of snow"' in run("--help").stdout
    assert "_REVDICT_COMPLETE" in run("completion", "bash").stdout
    for typed, offered in [
        ("de", "define"),
        ("find x --pos v", "verb"),
        ("x --rhy", "--rhymes-with"),
    ]:
        words = {"COMP_WORDS": f"revdict {typed}", "COMP_CWORD": str(len(typed.split()))}
        assert (
            run(env={"_REVDICT_COMPLETE": "bash_complete", **words}).stdout == f"plain,{offered}\n"
        )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([""], "nothing to search"),
        (["x " * 3000], "5,000 characters"),
        (["dog", "--pos", "thing"], "unknown part of speech"),
        (["dog", "--system", "oracle"], "--system"),
        (["dog", "-n", "many"], "--limit"),
        (["dog", "--colour"], "--colour"),
        (["batch", "no-such-file"], "no-such-file"),
        (["batch", "-", "--length", "x"], "length must be"),
        (["evaluate", "no-such-file"], "no-such-file"),
        (["define", "!"], "nothing to define"),
    ],
)
def test_bad_input_gets_one_line(run, refused, arguments, cause):
    refused(run(*arguments), cause)


def test_a_missing_extra_says_how_to_install_it(refused, tmp_path):
    program = "import sys; sys.modules['torch'] = None; from revdict_train.cli import main; main()"
    command = [sys.executable, "-c", program, "build", tmp_path]
    refused(subprocess.run(command, capture_output=True, text=True, check=False), '".[train]"')


def test_a_bad_line_in_a_batch_does_not_stop_the_rest(run):
    lines = ["\ufeffa young dog", "", "caf\udce9", "x" * 20_000, "ab[*", "zzq???x", "a young cat"]
    result = run("batch", "-", "-n", 1, stdin="\r\n".join(lines))
    answers = list(map(json.loads, result.stdout.splitlines()))
    assert result.returncode == 2
    assert [x.get("line") for x in answers] == [None, 2, 3, 4, 5, None, None]
    for answer, cause in zip(
        answers[1:5], ["empty", "UTF-8", "too long", "position 3"], strict=True
    ):
        assert cause in answer["error"]
    assert (answers[0]["query"], answers[5]["results"]) == ("a young dog", [])
    assert answers[6]["results"][0]["word"] == "kitten"
    assert run("batch", "-", stdin="a young dog\n\n").returncode == 0


@given(
    st.lists(st.sampled_from(["a", "é", "猫", "\n", "\r", "\r\n", " ", "\x0c", "\u2028"])),
    st.integers(1, 5),
)
def test_lines_are_the_same_however_their_bytes_arrive(pieces, size):
    data = "".join(["\ufeff", *pieces]).encode()
    whole, stream = io.TextIOWrapper(io.BytesIO(data), "utf-8-sig"), io.BytesIO(data)
    pipe = SimpleNamespace(read1=lambda _: stream.read(size))
    assert [line for group in arrivals(pipe) for line in group] == [x.rstrip("\n") for x in whole]


def test_batch_streams_and_a_closed_pipe_is_quiet():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([SCRIPTS / "revdict", "batch", "-"], text=True, **pipes) as process:
        print("a young dog", file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["query"] == "a young dog"
        process.stdout.close()
        print("a young cat", file=process.stdin, flush=True)
        assert (process.stderr.read(), process.wait()) == ("", 0)


@pytest.fixture
def copy(tmp_path):
    """A bundle of links to the shipped files, with a manifest of its own."""
    folder = shutil.copytree(SHIPPED, tmp_path / "my #1 bundle?", copy_function=os.symlink)
    rewrite(folder / "manifest.json", lambda data: data)
    return folder


def rewrite(path, change):
    data = change(path.read_bytes())
    path.unlink()
    path.write_bytes(data)


def test_another_bundle_can_be_named(run, copy):
    rewrite(
        copy / "manifest.json",
        lambda x: re.sub(rb'"version": "\w+"', b'"version": "mine"', x, count=1),
    )
    assert "mine" in run("--version", env={"REVDICT_DATA": str(copy)}).stdout
    assert "mine" in run("--data", copy, "--version").stdout
    assert run("define", "dog", "--data", copy).returncode == 0


@pytest.mark.parametrize(
    ("file", "change", "cause"),
    [
        ("encoder/weights.bin", lambda data: data[:1000], "encoder/weights.bin is truncated"),
        (
            "index/signs.npy",
            lambda data: data[:-9] + bytes(9),
            "index/signs.npy is truncated or altered",
        ),
        ("lexicon/lexicon.sqlite", lambda data: b"", "lexicon.sqlite is truncated"),
        ("manifest.json", lambda data: data[:100], "is damaged"),
        ("manifest.json", lambda data: b"[]", "is damaged"),
        (
            "manifest.json",
            lambda data: data.replace(b'"format": 2', b'"format": 3'),
            "upgrade revdict",
        ),
        ("manifest.json", lambda data: data.replace(b'"lexicon": "', b'"lexicon": "0'), "is stale"),
    ],
)
def test_a_bad_bundle_is_refused(run, refused, copy, file, change, cause):
    rewrite(copy / file, change)
    refused(run("a young dog", "--data", copy), cause)


def test_a_missing_bundle_or_file_is_refused(run, refused, copy):
    (copy / "ranker/mean.npy").unlink()
    refused(run("a young dog", "--data", copy), "ranker/mean.npy")
    refused(run("a young dog", "--data", copy / "nowhere"), "cannot be opened")


def test_closed_input_is_empty_input():
    command = f"'{SCRIPTS}/revdict' batch - <&-"
    result = subprocess.run(command, shell=True, capture_output=True, check=False)
    assert (result.returncode, result.stdout, result.stderr) == (1, b"", b"")
