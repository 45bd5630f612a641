"""The paper's systems in the shipped bundle."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from revdict import ENCODERS, SYSTEMS, QueryError
from revdict.bundle import Bundle
from revdict.paper import TARGETS, report
from revdict.paper.space import Space

HOIST = "a machine that lifts heavy objects on a building site"


@pytest.fixture(scope="module")
def space():
    return Space(Bundle().part("space"))


def sense(senses, word):
    return next(x for x in senses if word in x.definition)


def test_body_parts_bias_one_sense_of_digit(dictionary):
    senses = dictionary.define("digit")
    assert {"finger", "toe"} <= {*sense(senses, "finger or toe").biasing_words}
    assert not {"finger", "toe"} & {*sense(senses, "system of numeration").biasing_words}


@pytest.mark.parametrize(
    ("word", "one", "other", "near_one", "near_other"),
    [
        ("crane", "wading bird", "lifts", "heron", "hoist"),
        ("bass", "spiny-finned", "musical range", "trout", "soprano"),
    ],
)
def test_senses_lie_nearer_their_own_kind(dictionary, word, one, other, near_one, near_other):
    one, other = (sense(dictionary.vectors(word), x).vector for x in (one, other))
    assert (one - other) @ dictionary.vectors(near_one)[0].vector > 0.05
    assert (other - one) @ dictionary.vectors(near_other)[0].vector > 0.02


def test_supersenses_cut_polysemy_as_the_paper_says(space):
    lemmas = space.sense_word * 4 + space.arrays["synset_key"][space.sense_synset] % 4
    senses = np.bincount(lemmas)
    supersenses = np.bincount(lemmas[space.supersense_senses.starts[:-1]])
    assert senses.sum() == 206_941
    assert senses[senses > 1].mean() == pytest.approx(2.9, abs=0.05)
    assert supersenses[senses > 1].mean() == pytest.approx(1.85, abs=0.05)


@pytest.mark.parametrize("target", TARGETS)
def test_cosines_mixed_from_words_are_those_of_the_vectors(space, target):
    points = np.arange(0, space.size(target), 97)
    vectors = space.vectors(target, points)
    assert space.cosines(target, vectors[5])[points] == pytest.approx(
        vectors @ vectors[5], abs=4e-3
    )


@pytest.mark.parametrize("encoder", ENCODERS)
def test_each_column_is_that_systems_search_and_ranks_are_exact(dictionary, encoder):
    comparison = dictionary.compare(HOIST, 5, encoder=encoder, target="Derrick")
    assert tuple(comparison) == SYSTEMS
    for system, results in comparison.items():
        rank = comparison.ranks[system]
        longer = dictionary.search(HOIST, max(rank, 5), system, encoder=encoder)
        assert [x.word for x in results] == [x.word for x in longer[:5]]
        assert longer[rank - 1].word.lower() == "derrick"
    assert comparison.ranks["sense"] <= 100


def test_a_sense_row_names_the_sense_that_define_gives(dictionary):
    for hit in dictionary.search(HOIST, 5, "sense"):
        assert [x.name for x in dictionary.define(hit.word) if x.matches(hit)] == [hit.sense]


@pytest.mark.parametrize("system", SYSTEMS[:-1])
def test_filters_and_steering_apply_to_every_system(dictionary, system):
    hits = dictionary.search(HOIST, 30, system, pos="verb", length=5, unlike="hoist")
    assert {(hit.pos, len(hit.word.replace("-", ""))) for hit in hits} == {("verb", 5)}
    assert len(hits) == 30
    assert "hoist" not in [hit.word for hit in hits]
    slurs = (dictionary.search("ethnic slur", 200, system, offensive=x) for x in (False, True))
    assert [any("offensive" in hit.labels for hit in hits) for hits in slurs] == [False, True]


def test_no_known_word_gives_an_empty_column_that_says_why(dictionary, run):
    comparison = dictionary.compare("zzqx vvkw", target="word")
    assert [bool(results) for results in comparison.values()] == [False] * 4 + [True]
    assert "sense: no word of the description has a vector" in run("compare", "zzqx vvkw").stderr
    result = run("zzqx vvkw", "--system", "word")
    assert (result.returncode, "has a vector" in result.stderr) == (1, True)


def test_a_target_that_cannot_be_ranked_says_so(dictionary):
    comparison = dictionary.compare(HOIST, target="zzqx")
    assert [comparison.standing(x) for x in ("word", "best")] == [
        "not a candidate",
        "not in top 100",
    ]
    with pytest.raises(QueryError, match="unknown encoder 'gru'"):
        dictionary.compare(HOIST, encoder="gru")


def test_the_command(run):
    printed = json.loads(run("compare", HOIST, "-n", 3, "--target", "crane", "--json").stdout)
    assert {name: len(x) for name, x in printed["systems"].items()} == dict.fromkeys(SYSTEMS, 3)
    header, *rows, ranks = run("compare", HOIST, "-n", 3, "--target", "crane").stdout.splitlines()
    assert (header.split("\t"), len(rows)) == (list(SYSTEMS), 3)
    assert ranks.split("\t") == [f"rank {rank:,}" for rank in printed["ranks"].values()]
    assert "biasing words of digit.n.03: digit" in run("define", "digit", "--biasing-words").stdout
    assert "biasing" not in run("define", "digit").stdout


def test_comparing_imports_no_training_library():
    code = (
        "import sys, revdict; revdict.ReverseDictionary().compare('a bird', encoder='rnn');"
        "print({'torch', 'scipy', 'gensim', 'numba', 'annoy'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_the_docs_show_the_shipped_results():
    page = (Path(__file__).parents[1] / "docs/results.md").read_text("utf-8")
    assert all(report.markdown(table) in page for table in report.tables(report.shipped()))
