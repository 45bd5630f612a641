"""Patterns, filters and sorts, on the shipped bundle."""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from revdict import QueryError
from revdict.lexicon import letters as letter_table
from revdict.query.pattern import Pattern
from revdict.text import letters


@pytest.mark.parametrize(
    ("pattern", "found", "absent"),
    [
        ("blueb*", "blueberry", "blue"),
        ("*bird", "bird", "birds"),
        ("l?b?n?n", "Lebanon", "lemon"),
        ("tra#t", "tract", "trait"),
        ("abo@t", "about", "abort"),
        ("?????,*y*", "happy", "house"),
        ("//soulbeat", "absolute", "obsolete"),
        ("//tca?", "chat", "cat"),
        ("sp???-ei", "spoon", "spine"),
        ("*+ban", "banana", "band"),
        ("??lon:synthetic fabric", "nylon", "rayon"),
        ("icecr??m", "ice cream", "ice"),
        ("ice cr??m", "ice cream", "ice"),
        ("X-R?Y", "X-ray", "ray"),
        ("caf?", "cafe", "calf"),
        ("g??se", "geese", "gases"),
    ],
)
def test_pattern_syntax(find, pattern, found, absent):
    words = list(map(letters, find(pattern, 500)))
    assert letters(found) in words
    assert absent not in words


WORDS = st.lists(st.text("abey", min_size=1, max_size=12), min_size=1, max_size=30, unique=True)


def passing(pattern, words):
    words = sorted(words, key=letter_table.order)
    table = letter_table.Letters(letter_table.pack(words))
    assert [table[table.find(word)[0]] for word in words] == words
    return {words[form] for form in np.flatnonzero(Pattern(pattern).passing(table))}


@given(
    st.text("abe*?#@", min_size=1, max_size=10), st.sampled_from(["", "-a", "-ey", "+ab"]), WORDS
)
def test_a_pattern_agrees_with_a_regular_expression(pattern, sets, words):
    regex = pattern.translate(str.maketrans({"*": ".*", "?": ".", "#": "b", "@": "[aey]"}))
    allowed = {"": "abey", "-a": "bey", "-ey": "ab", "+ab": "ab"}[sets]
    expected = {word for word in words if re.fullmatch(regex, word) and set(word) <= set(allowed)}
    assert passing(pattern + sets, words) == expected


@given(WORDS, st.integers(0, 2))
def test_an_anagram_uses_each_tile_once(words, blanks):
    tiles = words[0][::-1]
    expected = {
        word
        for word in words
        if len(word) == len(tiles) + blanks and all(word.count(t) >= tiles.count(t) for t in tiles)
    }
    assert passing(f"//{tiles}{'?' * blanks}", words) == expected


@given(st.text("ab*?#@/,+-[é ß", max_size=8))
def test_any_pattern_matches_or_names_a_position_within_it(pattern):
    try:
        assert passing(pattern, ["a", "ab"]) <= {"a", "ab"}
    except QueryError as error:
        assert 1 <= int(re.search(r"position (\d+)", str(error))[1]) <= len(pattern) + 1


@pytest.mark.parametrize(
    ("pattern", "position"), [("ab[c]*", 3), ("a*,", 4), ("sp???-", 6), ("//ab*", 5), ("a*+", 3)]
)
def test_a_malformed_pattern_names_the_position(dictionary, pattern, position):
    with pytest.raises(QueryError, match=f"position {position}:"):
        dictionary.search(pattern)


def test_extreme_patterns_answer_or_are_refused(find):
    assert find("*" * 150 + "ology")[0].endswith("ology")
    assert find("*a" * 40 + "*") == []
    assert find("//" + "abcdefghij" * 9) == []
    with pytest.raises(QueryError, match="at most 200 characters"):
        find("*?" * 101)


def test_a_pattern_alone_lists_the_commonest_first(find):
    assert find("h??se", 2) == ["house", "horse"]


def test_a_filter_applies_before_the_list_is_cut(find):
    assert find("a young dog", pattern="xylophon?")[0] == "xylophone"


@pytest.mark.parametrize("text", ["", "move quickly"])
def test_filters_combine(dictionary, text):
    hits = dictionary.search(text, 30, pos="v", length=(5, 6), starts_with="S", ends_with="e")
    assert len(hits) == 30
    assert all(re.fullmatch("s.{3,4}e", letters(x.word)) and x.pos == "verb" for x in hits)


@pytest.mark.parametrize(
    ("options", "found", "absent"),
    [
        ({"length": 8, "starts_with": "icec"}, "ice cream", "ice cap"),
        ({"length": "-3", "starts_with": "cat"}, "cat", "cats"),
        ({"length": "4-", "starts_with": "cat"}, "cats", "cat"),
        ({"syllables": 3, "starts_with": "ban"}, "banana", "banner"),
        ({"stress": "x/", "starts_with": "be"}, "begin", "better"),
        ({"stress": "/xx", "starts_with": "ele"}, "elephant", "electric"),
        ({"sounds_like": "flour"}, "flower", "flour"),
        ({"category": "animal", "starts_with": "cra"}, "crab", "crayon"),
        ({"category": "verb.weather"}, "rain", "umbrella"),
    ],
)
def test_each_filter_alone(find, options, found, absent):
    words = find(limit=300, **options)
    assert found in words
    assert absent not in words


def test_the_sense_shown_is_the_one_that_passed(dictionary):
    assert "bird" in dictionary.search(pattern="crane", category="animal")[0].definition
    assert dictionary.search(pattern="crane", pos="verb")[0].pos == "verb"


def test_words_that_sound_the_same_come_before_near_ones(find):
    assert find(sounds_like="knight")[0] == "night"


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        ("jirraf", "giraffe"),
        ("fone", "phone"),
        ("skool", "school"),
        ("kwik", "quick"),
        ("fizzicks", "physics"),
    ],
)
def test_a_word_can_be_spelt_by_ear(find, typed, word):
    assert find(sounds_like=typed)[0] == word


def test_a_phrase_that_ends_in_the_word_is_no_rhyme(find):
    assert not any(word.endswith(" orange") for word in find(rhymes_with="orange"))


@pytest.mark.parametrize(
    ("sort", "key"),
    [
        ("a-z", letters),
        ("shortest", lambda word: len(letters(word))),
        ("longest", lambda word: -len(letters(word))),
    ],
)
def test_sorts(find, sort, key):
    matches = find("gr*n", 10_000)
    assert key(find("gr*n", 5, sort=sort)[0]) == min(map(key, matches))
    best = find("very big", 20)
    assert find("very big", 20, sort=sort) == sorted(best, key=key)


def test_sorts_by_frequency(find):
    common, rare = (find("very big", 20, sort=sort) for sort in ("commonest", "rarest"))
    assert common.index("huge") < common.index("gigantic")
    assert rare.index("gigantic") < rare.index("huge")
    assert find("h??se", 50, sort="rarest")[-1] == "house"
