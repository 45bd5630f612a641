"""The paper's parts, and its commands on the miniature lexicon."""

import json
import re
import shutil
from dataclasses import replace

import miniature
import numpy as np
import pytest
import torch
from gensim.models import KeyedVectors

from revdict import BundleError, FileError, ReverseDictionary, nibbles
from revdict.evaluation import Case
from revdict.hill import encoders, fitting, losses, scoring, splits, walks
from revdict.hill.deconf import unit
from revdict.paper import approximate
from revdict.paper.models import Model
from revdict.paper.space import Space
from revdict_train.paper import vectors
from revdict_train.paper.export import export

WORDS = [*sorted(set(re.findall("[a-z]+", repr(miniature.SYNSETS)))), "iced_tea"]
SETTINGS = fitting.Settings("bow", "ranking", 3, 4, 1e-2, 0.1, input_rate=1e-2, hidden=8)


@pytest.fixture(scope="module")
def table():
    table = KeyedVectors(16)
    table.add_vectors(WORDS, np.random.default_rng(0).standard_normal((len(WORDS), 16)))
    return table


@pytest.fixture(scope="module")
def train(run, sources, bundle, table):
    table.save_word2vec_format(sources / "vectors.bin", binary=True)

    def train(*args):
        return run(
            *(args[0], "--vectors", sources / "vectors.bin", "--cache", sources / "cache"),
            *("--data", bundle, "--epochs", 2, *args[1:]),
            program="revdict-train",
            env={"NLTK_DATA": str(sources / "nltk_data"), "HF_HUB_OFFLINE": "1"},
        )

    return train


@pytest.fixture(scope="module")
def trained(train, sources):
    result = train("systems", sources / "trained", "--all-words")
    assert result.returncode == 0, result.stderr
    return sources / "trained"


def test_the_local_push_agrees_with_power_iteration():
    graph = walks.semantic_network(300, np.random.default_rng(0).integers(300, size=(700, 2)))
    steps = graph.toarray() / np.maximum(graph.sum(1), 1)[:, None]
    exact = restart = np.eye(300)[7]
    for _ in range(200):
        exact = (1 - walks.DAMPING) * restart + walks.DAMPING * exact @ steps
    reached, scores = walks.Walks(graph).personalized_pagerank(7, 1e-9)
    assert scores == pytest.approx(exact[reached], abs=1e-6)
    rough, _ = walks.Walks(graph).personalized_pagerank(7)
    assert len({*rough[:10]} & {*np.argsort(-exact)[:10]}) >= 9


def test_biasing_words_are_the_synsets_own_then_the_nearest():
    chain = walks.Walks(walks.semantic_network(3, np.array([[0, 1], [1, 2]])))
    assert chain.biasing_words([[5, 6], [7, 5], [8]])[0, :5].tolist() == [5, 6, 7, 8, -1]


def test_the_losses():
    y, t, r = torch.tensor([[[1.0, 0.0]], [[0.6, 0.8]], [[0.8, 0.6]]])
    assert losses.cosine_loss(y, t) == pytest.approx(0.4)
    assert losses.ranking_loss(y, t, r, 0.1) == pytest.approx(0.3)
    assert losses.ranking_loss(y, r, t, 0.1) == 0
    assert losses.softmax_loss(y, t, r, 10) == pytest.approx(np.log(1 + np.exp(2)))


def test_a_word_ranks_as_its_best_point_and_a_miss_comes_last():
    points, owners = (
        torch.tensor([[0.9], [0.8], [0.1], [0.7], [0.3]]),
        torch.tensor([0, 0, 1, 1, 2]),
    )
    outputs = torch.tensor([[1.0], [1.0], [1.0], [0.0]])
    assert scoring.ranks(outputs, points, owners, [[1], [2, 0], [], [0]]).tolist() == [
        2,
        1,
        *[scoring.MISS] * 2,
    ]


@pytest.mark.parametrize("given", [(), [Case("gloss 3", ("W-7",))]])
def test_nothing_held_out_is_trained_on(given):
    random = np.random.default_rng(0)
    words = [f"w{n}" for n in random.integers(600, size=1000)] + ["w7"]
    glosses = [f"gloss {n}" for n in random.integers(700, size=1001)]
    drawn = splits.draw(words, glosses, 0, unseen=given)
    pairs = {(words[sense], glosses[sense]) for sense in drawn.training}
    trained_words, trained_glosses = map(set, zip(*pairs, strict=True))
    unseen = {"w7"} if given else {case.answers[0] for case in drawn.tests["unseen"]}
    held = [glosses[sense] for sense in (*drawn.validation, *drawn.by_synset)]
    assert len(set(held)) == 100
    assert not trained_words & unseen
    assert not trained_glosses & set(held)
    assert {(x.answers[0], x.description) for x in drawn.tests["seen"]} <= pairs
    assert drawn.tests == splits.draw(words, glosses, 0, unseen=given).tests


def fitted(space, settings, checkpoint, validate=None):
    vocabulary = np.arange(space.with_vector)
    random = torch.Generator().manual_seed(0)
    inputs = torch.randint(len(vocabulary), (12, 5), generator=random)
    inputs[::2, 3:] = encoders.PADDING
    if settings.encoder == "transformer":
        inputs = torch.nn.functional.normalize(torch.randn(12, 24, generator=random))
    pretrained = torch.from_numpy(space.vectors("word", vocabulary))
    encoder = fitting.new_encoder(settings, pretrained, inputs.shape[1])
    pairs = fitting.Pairs(inputs, np.arange(12), np.arange(12), pretrained)
    return encoder, inputs, fitting.fit(encoder, pairs, settings, validate, checkpoint, "test")


@pytest.mark.parametrize(
    ("name", "rank"), [("bow", 0), ("bow", 4), ("bow", 99), ("rnn", 4), ("transformer", 0)]
)
def test_an_exported_model_gives_what_torch_gives(trained, tmp_path, name, rank):
    space = Space(trained / "space")
    encoder, inputs, _ = fitted(space, replace(SETTINGS, encoder=name, rank=rank), tmp_path / "c")
    export(encoder, np.arange(space.with_vector), tmp_path)
    ours = [Model(space, tmp_path).encode(row[row != encoders.PADDING].numpy()) for row in inputs]
    assert np.array(ours) == pytest.approx(unit(encoder(inputs).detach().numpy()), abs=0.015)


def test_a_run_resumes_as_if_unbroken_and_keeps_its_best_epoch(trained, tmp_path):
    space, settings = Space(trained / "space"), replace(SETTINGS, rank=4, epochs=9)
    scores = [0.1, 0.5, 0.4, 0.3]
    whole, inputs, epoch = fitted(space, settings, tmp_path / "a", iter(scores).__next__)
    with pytest.raises(StopIteration):
        fitted(space, settings, tmp_path / "b", iter(scores[:1]).__next__)
    resumed, _, _ = fitted(space, settings, tmp_path / "b", iter(scores[1:]).__next__)
    assert epoch == 2
    assert torch.equal(whole(inputs), resumed(inputs))


def test_vector_files_of_each_kind_are_read(table, tmp_path):
    table.save_word2vec_format(tmp_path / "text")
    table.save_word2vec_format(str(tmp_path / "binary.gz"), binary=True)
    table.save(str(tmp_path / "saved"))
    for name in ("text", "binary.gz", "saved"):
        found = vectors.read(tmp_path / name, ["iced tea"])
        assert found.table[found.rows["iced tea"]] == pytest.approx(table["iced_tea"])


@pytest.mark.parametrize(
    ("binary", "damage", "cause"),
    [
        (True, lambda data: data[:-30], "truncated"),
        (False, lambda data: data[:-30], "truncated"),
        (False, lambda data: data.replace(b" 16\n", b" 20\n", 1), "dimensions"),
        (True, lambda data: data.replace(b" 16\n", b" 12\n", 1), "dimensions"),
        (False, lambda data: b"1 2\ncrane 0.5 0.25000\n", "2 dimensions"),
        (False, lambda data: data.replace(b"\n", b"\nx"), "too few words"),
        (False, lambda data: b"", "word2vec"),
    ],
)
def test_a_bad_vector_file_is_refused(table, tmp_path, binary, damage, cause):
    table.save_word2vec_format(tmp_path / "file", binary=binary)
    (tmp_path / "file").write_bytes(damage((tmp_path / "file").read_bytes()))
    with pytest.raises(FileError, match=cause):
        vectors.read(tmp_path / "file", ["crane", "goose"])


def test_a_failed_run_leaves_the_bundle_as_it_was(train, trained, tmp_path):
    mine = shutil.copytree(trained, tmp_path / "mine")
    (tmp_path / "cut").write_text("9 16\n")
    result = train("systems", mine, "--vectors", tmp_path / "cut")
    assert (result.returncode, "Traceback" in result.stderr) == (2, False)
    assert (mine / "manifest.json").read_bytes() == (trained / "manifest.json").read_bytes()
    assert ReverseDictionary(mine).search("a lifting machine", system="sense")


def test_a_users_models_are_searched_through_data(run, trained):
    for encoder in ("bow", "rnn", "transformer"):
        result = run("--data", trained, "compare", "water fowl", "--encoder", encoder, "--json")
        assert all(json.loads(result.stdout)["systems"].values())
    baseline = ReverseDictionary(trained).search("honking", 200, "baseline")
    assert (baseline[0].word, baseline[0].source) == ("honking", "vectors")
    assert "zorp" not in [hit.word for hit in baseline]


def test_a_bundle_without_the_papers_parts_still_opens(bundle):
    dictionary = ReverseDictionary(bundle)
    comparison = dictionary.compare("a tall wading creature")
    assert comparison["best"]
    assert "revdict-train systems" in comparison["sense"].note
    assert dictionary.define("crane")[0].biasing_words == ()
    with pytest.raises(BundleError, match="no space part"):
        dictionary.search("a bird", system="word")


def test_a_rebuild_keeps_the_papers_parts_that_are_whole(build, trained, tmp_path):
    mine = shutil.copytree(trained, tmp_path / "mine")
    (mine / "bow-word/output_bias.npy").write_text("junk")
    assert build(mine).returncode == 0
    found = ReverseDictionary(mine).compare("water fowl")
    assert [system for system, results in found.items() if not results] == ["word"]


def test_the_table_has_every_row(train, sources, tmp_path):
    (tmp_path / "rows.csv").write_text("word,description\ngoose,a honking bird\nqat,a leaf\n")
    result = train(
        *("paper", tmp_path, "--descriptions", tmp_path / "rows.csv", "--bow-seeds", 2),
        *("--stock-encoder", sources / "encoder"),
    )
    assert result.returncode == 0, result.stderr
    rows = json.loads((tmp_path / "results.json").read_text())["rows"]
    assert len(rows) == 12 + 6 + 1
    for row in rows:
        is_tuned_on_wordnet = row["encoder"] == "transformer, shipped"
        assert len(row["tests"]) == (2 if is_tuned_on_wordnet else 4)
        assert len(row["runs"]) == (2 if row["encoder"] == "bow" else 1)
        assert row["tests"]["descriptions"]["100"]["accuracy"] == 0.5
    assert ".706 / .872" in (tmp_path / "results.md").read_text()
    assert (tmp_path / "results.png").read_bytes().startswith(b"\x89PNG")


def test_exported_senses_follow_equation_1(run, trained, table, tmp_path):
    for target in ("sense", "supersense"):
        run("vectors", target, tmp_path / target, "--data", trained, program="revdict-train")
    senses, supersenses = map(KeyedVectors.load_word2vec_format, sorted(tmp_path.iterdir()))
    e = {word: unit(table[word]) for word in ("crane", "bird", "goose")}
    biases = e["crane"] + np.exp(-0.2) * e["bird"] + np.exp(-0.4) * e["goose"]
    assert senses["crane.n.01"] == pytest.approx(unit(e["crane"] + biases), abs=0.02)
    assert supersenses["crane.noun.animal"] == pytest.approx(senses["crane.n.01"], abs=1e-5)


def test_annoy_agrees_with_the_scan_and_its_recall_is_checked(trained, home, monkeypatch):
    def words(index, **options):
        found = ReverseDictionary(trained, index=index).search("water fowl", 5, "sense", **options)
        return [hit.word for hit in found]

    assert words("annoy") == words("exact")
    assert words("annoy", pos="verb") == ["run"]
    assert len(list(home.glob("cache/annoy-*.ann"))) == 1
    monkeypatch.setattr(approximate.Approximate, "nearest", lambda *_: (np.array([0]), None))
    with pytest.raises(BundleError, match="of the true neighbours"):
        words("annoy")


@pytest.mark.parametrize("width", [1, 2, 7, 128])
def test_nibbles_come_back_as_they_went_in(width):
    levels = np.random.default_rng(0).integers(-8, 8, (40, width))
    assert np.array_equal(nibbles.unpack(nibbles.pack(levels))[:, :width], levels)
