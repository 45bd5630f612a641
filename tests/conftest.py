import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

from revdict import ReverseDictionary

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=80)
settings.load_profile("seeded")


os.environ.pop("REVDICT_DATA", None)
_EMPTY_HOME = tempfile.TemporaryDirectory()
os.environ["REVDICT_HOME"] = _EMPTY_HOME.name
SCRIPTS = Path(sys.executable).parent


@pytest.fixture
def home(tmp_path, monkeypatch):
    """A user's data folder, for this test alone."""
    monkeypatch.setenv("REVDICT_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def dictionary():
    return ReverseDictionary()


@pytest.fixture(scope="session")
def find(dictionary):
    """The words that a search of the shipped bundle gives."""
    return lambda *args, **options: [hit.word for hit in dictionary.search(*args, **options)]


@pytest.fixture(scope="session")
def run():
    """Run one of the installed commands."""

    def run(*args, program="revdict", stdin="", env=None):
        return subprocess.run(
            [SCRIPTS / program, *map(str, args)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            errors="surrogateescape",
            env={**os.environ, **(env or {})},
            check=False,
        )

    return run


@pytest.fixture(scope="session")
def refused():
    """Assert that a command failed with exit code 2 and one line that names the cause."""

    def refused(result, cause):
        assert (result.returncode, result.stdout) == (2, "")
        assert len(result.stderr.splitlines()) == 1, result.stderr
        assert cause in result.stderr

    return refused


@pytest.fixture(scope="session")
def sources(tmp_path_factory):
    import miniature

    folder = tmp_path_factory.mktemp("sources")
    miniature.write_sources(folder)
    return folder


@pytest.fixture(scope="session")
def build(run, sources):
    def build(destination, *options, cache=sources / "cache"):
        return run(
            *("build", destination, "--cache", cache, "--dictd", sources / "dictd"),
            *("--encoder", sources / "encoder", "--descriptions", sources / "descriptions"),
            *("--spacy", sources / "spacy", *options),
            program="revdict-train",
            env={"NLTK_DATA": str(sources / "nltk_data"), "HF_HUB_OFFLINE": "1"},
        )

    return build


@pytest.fixture(scope="session")
def bundle(build, sources):
    result = build(sources / "bundle")
    assert result.returncode == 0, result.stderr
    return sources / "bundle"
