"""The shipped bundle, through the Python interface."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from revdict import QueryError, RevdictError, ReverseDictionary
from revdict.best.encoder import Encoder
from revdict.best.index import Index, pack_signs
from revdict.bundle import Bundle
from revdict.lexicon import Lexicon
from revdict.text import entry_text


def test_the_main_job(dictionary):
    results = dictionary.search("a crystal of snow")
    first = results[0]
    assert (first.word, first.pos, first.definition) == ("snowflake", "noun", "a crystal of snow")
    assert len(results) == 10
    assert [hit.score for hit in results] == sorted((hit.score for hit in results), reverse=True)


def test_searching_needs_no_network_and_no_training_library():
    program = """if True:
        import sys
        def refuse(event, _):
            if event in ("socket.connect", "socket.getaddrinfo"):
                raise SystemExit(event)
        sys.addaudithook(refuse)
        from revdict import ReverseDictionary
        assert ReverseDictionary().search("a yuong dog")
        assert not {"torch", "transformers", "nltk", "revdict_train"} & set(sys.modules)
    """
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_longer_list_starts_with_the_shorter_one(find):
    assert find("walk slowly", 100)[:10] == find("walk slowly", 10)


def test_threads_share_one_instance(find):
    texts = ["a yuong cat", "very cold", "b*k:something to read", "rhymes with moon"] * 4
    shared = ReverseDictionary()
    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(shared.search, texts))
    assert [[hit.word for hit in hits] for hits in results] == list(map(find, texts))


def test_the_shipped_encoder_embeds_entries_as_the_index_holds_them():
    bundle = Bundle()
    lexicon, index = Lexicon(bundle.part("lexicon")), Index(bundle.part("index"))
    rows = np.random.default_rng(0).choice(lexicon.sense_entry, 40)
    members = [lexicon.members(np.array([row])) for row in rows]
    texts = [entry_text(list(map(lexicon.headword, x)), lexicon.gloss(x[0])[0]) for x in members]
    vectors = Encoder(bundle.part("encoder")).entries(texts)
    differing = np.bitwise_count(pack_signs(vectors) ^ pack_signs(index.vectors(rows))).sum(1)
    assert differing.mean() / vectors.shape[1] < 0.12


STEERED = {
    "a small boat": "canoe",
    "very angry": "livid",
    "a place to live": "cottage",
    "a kind of fruit": "plum",
    "a musical instrument with strings": "guitar",
    "to walk slowly": "amble",
}


@pytest.mark.parametrize(("option", "sign"), [("like", 1), ("unlike", -1)])
def test_steering_drops_a_word_and_moves_its_neighbours(find, option, sign):
    moved = 0
    for text, word in STEERED.items():
        neighbours, steered = set(find(word, 30)), find(text, 20, **{option: word})
        assert word not in steered
        moved += len(neighbours & set(steered)) - len(neighbours & set(find(text, 20)))
    assert sign * moved >= len(STEERED)


def test_like_needs_no_description(dictionary):
    results = dictionary.search(like=["violin", "cello"])
    assert "viola" in [hit.word for hit in results]
    assert str(results.reading) == "like violin; like cello"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"text": "a " * 2501}, "5,000 characters"),
        ({"text": None}, "must be text"),
        ({"like": ""}, "cannot steer by ''"),
        ({"unlike": 5}, "must be text"),
        ({"limit": 0}, "from 1 to 10,000"),
        ({"limit": 10**9}, "from 1 to 10,000"),
        ({"limit": "3"}, "whole number"),
        ({"system": "oracle"}, "unknown system 'oracle'"),
        ({"sort": "upwards"}, "choose from best, commonest"),
        ({"colour": "red"}, "unknown filter 'colour'"),
        ({"pos": "gerund"}, "choose from noun"),
        ({"length": 0}, "length must be"),
        ({"length": "7-5"}, "length must be"),
        ({"syllables": "few"}, "syllables must be"),
        ({"stress": "10"}, "stress takes"),
        ({"starts_with": "a*"}, "no wildcard"),
        ({"category": "vehicles"}, "choose from act"),
        ({"rhymes_with": "zxqvv"}, "no pronunciation is known for 'zxqvv'"),
        ({"like": "elephnat"}, "did you mean elephant?"),
    ],
)
def test_bad_input_names_its_cause(dictionary, options, cause):
    with pytest.raises(QueryError, match=cause) as raised:
        dictionary.search(**{"text": "a young dog", **options})
    assert isinstance(raised.value, RevdictError)


PIECES = (
    "not opposite of plural more than one cat dgo the a ? * : , (3) // é _ 7 letter word".split()
)


@given(
    st.lists(st.sampled_from(PIECES), max_size=5).map(" ".join) | st.text(max_size=12),
    st.sampled_from([{}, {"length": 3}, {"pos": "other"}, {"unlike": "cats"}, {"literal": True}]),
)
def test_any_input_gets_distinct_words_or_a_query_error(dictionary, text, options):
    try:
        results = dictionary.search(text, **options)
    except QueryError as error:
        assert len(str(error).splitlines()) == 1
    else:
        assert len({hit.word for hit in results}) == len(results)
        assert all(0 <= hit.score <= 1 for hit in results)


def test_define_gives_senses_with_their_relations(dictionary):
    senses = dictionary.define("dog")
    first = senses[0]
    assert (first.pos, first.category, first.forms) == ("noun", "noun.animal", ("dogs",))
    assert "domestic dog" in first.synonyms
    assert "canine" in first.broader
    assert "puppy" in first.narrower
    assert first.examples == ("the dog barked all night",)
    assert {sense.pos for sense in senses} == {"noun", "verb"}
    assert dictionary.define("hot")[0].antonyms == ("cold",)
    assert "accelerator" in dictionary.define("car")[0].parts


@pytest.mark.parametrize(
    ("word", "ipa"), [("begin", "bɪˈɡɪn"), ("extreme", "ɛkˈstɹim"), ("banana", "bəˈnænə")]
)
def test_define_gives_the_pronunciation(dictionary, word, ipa):
    assert dictionary.define(word)[0].pronunciations[0] == ipa


def test_define_prefers_the_spelling_that_was_typed(dictionary):
    assert dictionary.define("Turkey")[0].category == "noun.location"
    assert dictionary.define("turkey")[0].category == "noun.animal"
    assert {sense.word for sense in dictionary.define("therapist")} == {"therapist"}
    assert dictionary.define("ICE-CREAM")[0].word == "ice cream"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("recieve", "receive"), ("elefant", "elephant"), ("ice craem", "ice cream")],
)
def test_a_misspelt_word_gets_suggestions(dictionary, typed, meant):
    assert dictionary.define(typed) == []
    assert dictionary.suggest(typed)[0] == meant


def test_many_searches_give_what_single_ones_do(dictionary):
    texts = [
        "a young dgo",
        "ab[*",
        "not able to be heard",
        "c?t",
        "Sprint; dash",
        "word " * 50,
    ] * 25
    answers = list(dictionary.search_many(texts, 3, pos="noun"))
    assert answers[-6:][::2] == answers[:6][::2]
    assert isinstance(answers[1], QueryError)
    for text, answer in zip(texts[:6], answers, strict=False):
        if text != "ab[*":
            single = dictionary.search(text, 3, pos="noun")
            assert [hit.word for hit in answer] == [hit.word for hit in single]
            assert [x.score for x in answer] == pytest.approx([x.score for x in single], abs=1e-3)


def test_many_searches_refuse_a_bad_option_at_once(dictionary):
    with pytest.raises(QueryError, match="length must be"):
        dictionary.search_many(["a young dog"], length="x")
    with pytest.raises(QueryError, match="a list of texts"):
        dictionary.search_many("a young dog")


def test_a_name_that_the_dictionaries_lack_is_found_and_marked(dictionary):
    [hit] = dictionary.search("lead singer of Nirvana", 1)
    assert (hit.word, hit.source) == ("Cobain", "model-written")
    assert hit.explained.startswith("[model-written] ")


def test_a_model_written_slur_is_hidden_by_default(find):
    assert "haole" in find("h?ole", offensive=True)
    assert "haole" not in find("h?ole")


@pytest.mark.parametrize("opening", ["a kind of", "a sort of", "a type of"])
def test_a_kind_of_thing_is_not_a_word_for_kind(find, opening):
    assert not {"kind", "type", "sort", "ilk", "variety"} & set(find(f"{opening} fruit"))


def test_a_capitalised_kind_of_person_has_a_plural(find):
    assert find("plural of Viking", 1) == ["Vikings"]
