"""The real pipeline, on a miniature lexicon with a tiny random encoder."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
import torch
from sentence_transformers import SentenceTransformer

from revdict import Glossaries, ReverseDictionary
from revdict.best.encoder import MAX_TOKENS, MODEL, TOKENIZER, Encoder
from revdict.bundle import SHIPPED
from revdict_train.encoder import stock, tuning
from revdict_train.encoder.export import export
from revdict_train.encoder.network import Network
from revdict_train.encoder.quantize import rounded
from revdict_train.overlap import near_duplicates
from revdict_train.queries import Query
from revdict_train.sources import Entry, Lemma, gcide

TEXTS = ["a tall wading creature", "cold", "crane, derrick: a lifting machine with wings"]


def manifest(folder):
    return json.loads((folder / "manifest.json").read_text())


def test_a_built_bundle_is_searched_through_data(run, bundle):
    result = run("--data", bundle, "a tall wading creature", "-n", 50)
    words = {line.split("\t")[0] for line in result.stdout.splitlines()}
    assert {"crane", "selfie", "vlog", "iced tea"} <= words
    assert "zorp" not in words


def test_the_lexicon_holds_what_the_sources_say(bundle):
    dictionary = ReverseDictionary(bundle)
    wader, hoist, *from_wiktionary = dictionary.define("crane")
    assert (wader.category, wader.broader) == ("noun.animal", ("bird",))
    assert wader.pronunciations == ("ˈkɹeɪn",)
    assert (hoist.examples, hoist.synonyms) == (("a dock crane",), ("derrick",))
    assert {sense.definition for sense in from_wiktionary} == {
        "bird with long legs",
        "lifting device",
        "arm that holds a camera",
    }
    assert dictionary.define("selfie")[0].definition == "photographic self-portrait"
    assert dictionary.define("geese")[0].word == "goose"
    assert dictionary.define("hot")[0].antonyms == ("cold",)
    assert dictionary.define("zorp")[0].labels == ("offensive",)


def test_a_word_that_the_dictionaries_lack_is_added_and_marked(bundle):
    [sense] = ReverseDictionary(bundle).define("hygge")
    assert sense.source == "model-written"
    assert sense.explained == "[model-written] a Danish kind of cosy contentment"


def test_no_harmless_sense_is_added_to_an_offensive_word(bundle):
    assert [x.labels for x in ReverseDictionary(bundle).define("zorp")] == [("offensive",)]


def test_a_base_bundle_saves_the_tuning_and_changes_nothing(build, bundle, tmp_path):
    result = build(tmp_path / "again", "--base", bundle, cache=tmp_path / "cache")
    assert "encoder:" not in result.stderr
    assert manifest(tmp_path / "again") == manifest(bundle)


def test_a_base_bundle_from_other_dictionaries_is_refused(build, tmp_path):
    result = build(tmp_path / "bundle", "--base", SHIPPED)
    assert result.returncode == 2
    assert "built from other dictionaries" in result.stderr.splitlines()[-1]


def test_a_bundle_of_format_1_answers_as_it_did_and_takes_glossaries(home, tmp_path):
    """The archive holds a miniature bundle, and what the release that built it answered."""
    shutil.unpack_archive(Path(__file__).with_name("format-1.zip"), tmp_path)
    old = tmp_path / "bundle"
    for text, rows in json.loads((tmp_path / "answers.json").read_text()).items():
        found = {hit.word: hit.score for hit in ReverseDictionary(old).search(text, 5)}
        assert found == pytest.approx(dict(rows), abs=0.01)
    (tmp_path / "mine.csv").write_text("term,definition\nquonk,a cold bird\n")
    Glossaries(old).add(tmp_path / "mine.csv")
    assert "quonk" in [hit.word for hit in ReverseDictionary(old).search("a cold bird", 50)]


def test_gcide_is_read_but_none_of_its_text_ships(sources, bundle):
    assert [x.definition for x in gcide.read(sources / "dictd")] == [
        "To hasten with peculiar nimbleness"
    ]
    assert not any(b"peculiar nimbleness" in path.read_bytes() for path in bundle.glob("*/*"))
    assert str(sources) not in (bundle / "manifest.json").read_text()


def test_the_same_seed_gives_the_same_files(build, bundle, tmp_path):
    assert build(tmp_path / "again", cache=tmp_path / "cache").returncode == 0
    assert manifest(tmp_path / "again") == manifest(bundle)


def test_an_interrupted_build_redoes_only_the_unfinished_stage(build, sources, bundle, tmp_path):
    cache = shutil.copytree(sources / "cache", tmp_path / "cache")
    for finished in cache.glob("ranker-*"):
        finished.rename(finished.with_suffix(".partial"))
    result = build(shutil.copytree(bundle, tmp_path / "bundle"), cache=cache)
    assert "encoder: cached" in result.stderr
    assert "ranker: building" in result.stderr
    assert manifest(tmp_path / "bundle") == manifest(bundle)


def test_held_out_rows_are_not_trained_on(build, bundle, tmp_path):
    (tmp_path / "rows.tsv").write_text("word\tdescription\nicy\tHow the snow feels\n")
    build(tmp_path / "bundle", "--hold-out", tmp_path / "rows.tsv")
    counts = [
        manifest(folder)["parts"]["index"]["settings"]["descriptions"]
        for folder in (bundle, tmp_path / "bundle")
    ]
    assert counts[0] - counts[1] == 1


def test_a_missing_source_says_how_to_get_it(build, refused, tmp_path):
    refused(
        build(tmp_path / "bundle", "--dictd", tmp_path), "apt-get install dict-freedict-eng-fin"
    )


def test_a_folder_of_other_files_is_not_replaced(build, refused, tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    refused(build(tmp_path), "choose another folder")
    assert (tmp_path / "thesis.txt").read_text() == "mine"


def test_near_duplicates_ignore_wording_that_carries_no_meaning():
    texts = ["The rooms for cooking!", "room for sleeping", "not tall", "very tall tree"]
    near = near_duplicates(texts, ["a room to cook in", "opposite of tall"])
    assert near.tolist() == [True, False, True, False]


@pytest.fixture
def model(sources):
    """The tiny encoder, with weights that 4 bits hold exactly and a position bias that matters."""
    model = SentenceTransformer(str(sources / "encoder"), device="cpu")
    for name, weight in model.named_parameters():
        if "relative_attention_bias" in name:
            weight.data *= 100
        elif weight.ndim == 2:
            weight.data = rounded(weight * 3)
    return model


def test_a_model_changed_in_its_folder_is_not_served_from_the_cache(model, sources, tmp_path):
    folder = str(shutil.copytree(sources / "encoder", tmp_path / "encoder"))
    before = stock.embed(folder, TEXTS, tmp_path / "cache")
    model.save(folder)
    after = stock.embed(folder, TEXTS, tmp_path / "cache")
    assert np.array_equal(after, stock.embed(folder, TEXTS, tmp_path / "fresh"))
    assert not np.array_equal(after, before)


def test_the_exported_encoder_matches_torch_and_sentence_transformers(model, tmp_path):
    network = Network(model, torch.zeros(128), 1, MAX_TOKENS)
    for weight in (network.query_marker, network.query_head.weight, network.shape_head.weight):
        torch.nn.init.normal_(weight, std=0.1)
    network.query_head.weight.data = rounded(network.query_head.weight)
    with torch.no_grad():
        vectors, shapes = network(model.tokenizer(TEXTS)["input_ids"], torch.ones(3))
    export(network, tmp_path / MODEL)
    model.tokenizer.backend_tokenizer.save(str(tmp_path / TOKENIZER))

    encoder = Encoder(tmp_path)
    stock = model.encode(TEXTS, normalize_embeddings=True)
    np.testing.assert_allclose(encoder.entries(TEXTS), stock, atol=0.01)
    np.testing.assert_allclose(encoder.queries(TEXTS)[0], vectors, atol=0.01)
    np.testing.assert_allclose(encoder.queries(TEXTS)[1], shapes.log_softmax(1), atol=0.05)


def test_tuning_learns_and_resumes_to_the_same_weights(sources, tmp_path, monkeypatch):
    words = ["crane", "goose", "bird", "run"]
    entries = [Entry("wordnet", "noun", "a creature", (Lemma(word),)) for word in words]
    asked = ["tall", "large", "wings", "fast"]
    queries = [Query(text, (w,), "noun", "gcide") for text, w in zip(asked, words, strict=True)]
    targets = torch.randn(4, 128, generator=torch.Generator().manual_seed(0))
    settings = tuning.Settings(batch=4, learning_rate=1e-3, anchor_weight=0)

    def fit(checkpoint):
        model = SentenceTransformer(str(sources / "encoder"), device="cpu")
        network = Network(model, torch.zeros(128), 1, MAX_TOKENS)
        tuning.Tuner(model.tokenizer, entries, targets, 0).fit(
            network, queries * 40, settings, checkpoint, "test"
        )
        return network(model.tokenizer(asked)["input_ids"], torch.ones(4))[0].detach()

    def save_once(*args, save=torch.save):
        monkeypatch.setattr(torch, "save", lambda *_: (_ for _ in ()).throw(KeyboardInterrupt))
        save(*args)

    whole = fit(tmp_path / "whole.pt")
    assert (whole @ targets.T).argmax(1).tolist() == [0, 1, 2, 3]
    monkeypatch.setattr(tuning, "_CHECKPOINT_STEPS", 15)
    save = torch.save
    monkeypatch.setattr(torch, "save", save_once)
    with pytest.raises(KeyboardInterrupt):
        fit(tmp_path / "cut.pt")
    assert torch.load(tmp_path / "cut.pt")["done"] == 15
    monkeypatch.setattr(torch, "save", save)
    assert torch.equal(fit(tmp_path / "cut.pt"), whole)
