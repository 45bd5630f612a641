"""How text is read, before any dictionary is consulted."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from revdict import QueryError
from revdict.query.parser import Query, parse


def read(text):
    query = parse(text)
    return query.meaning, {condition.name: condition.value for condition in query.filters}


@pytest.mark.parametrize(
    ("text", "meaning", "filters"),
    [
        ("very thirsty, starts with p", "very thirsty", {"starts_with": "p"}),
        ("7 letter word for a young dog", "a young dog", {"length": "7"}),
        ("a verb meaning to walk slowly", "to walk slowly", {"pos": "verb"}),
        ("Paved garden area (5)", "Paved garden area", {"length": "5"}),
        ("Frozen dessert (3,5)", "Frozen dessert", {"length": "8"}),
        ("a sad song beginning with the letter D", "a sad song", {"starts_with": "d"}),
        ("study of birds (ends in -ology)", "study of birds", {"ends_with": "ology"}),
        ("starts with b and means brave", "brave", {"starts_with": "b"}),
        ("unhappy, rhymes with drum", "unhappy", {"rhymes_with": "drum"}),
        ("a bloom; sounds like flour", "a bloom", {"sounds_like": "flour"}),
        ("a fruit, three syllables", "a fruit", {"syllables": "3"}),
        ("lazy (adjective)", "lazy", {"pos": "adjective"}),
        ("a tree, 3 letters, ends with k", "a tree", {"length": "3", "ends_with": "k"}),
        (
            "six-letter noun starting with 'pl' meaning a world",
            "a world",
            {"length": "6", "starts_with": "pl", "pos": "noun"},
        ),
        (
            "Pay attention — silent (anag) (6)",
            "Pay attention",
            {"pattern": "//silent", "length": "6"},
        ),
        ("Moon starer (anag) — scientist", "scientist", {"pattern": "//moonstarer"}),
        ("a fruit, anagram of cheap", "a fruit", {"pattern": "//cheap"}),
        ("a five-letter fruit", "a fruit", {"length": "5"}),
        ("fruit with 5 letters", "fruit", {"length": "5"}),
        ("stubborn, 8 or 9 letters", "stubborn", {"length": "8-9"}),
        ("stubborn, at least ten letters", "stubborn", {"length": "10-"}),
        (
            "stubborn, ends with ate and has 9 letters",
            "stubborn",
            {"length": "9", "ends_with": "ate"},
        ),
        ("a word for happy with three syllables", "happy", {"syllables": "3"}),
        ("lazy (adj.)", "lazy", {"pos": "adjective"}),
        ("noun: a place for bees", "a place for bees", {"pos": "noun"}),
        ("how do you say very tired in one word", "very tired", {}),
        ("the number π", "the number pi", {}),
        ("5 letter words starting with q", "", {"length": "5", "starts_with": "q"}),
        ("what rhymes with moon?", "", {"rhymes_with": "moon"}),
        ("??lon:synthetic fabric", "synthetic fabric", {"pattern": "??lon"}),
        ("b* : what do you call a young bird?", "a young bird", {"pattern": "b*"}),
        (":b* starts with c", "b* starts with c", {}),
    ],
)
def test_hints_become_filters(text, meaning, filters):
    assert read(text) == (meaning, filters)


@pytest.mark.parametrize(
    "text",
    [
        "a meal that starts with soup",
        "a month that begins with a new moon",
        "a race that ends in a tie",
        "a bird whose call sounds like laughter",
        "an alphabet of 26 letters",
        "a word that describes a noun",
        "a word that rhymes with another",
        "a word meaning the same as another",
        "an old name for Iran",
        "stubborn, doesn't start with s",
        "sad, it does not rhyme with drum",
        "stubborn, starts with o or p",
        "a poem with 17 syllables",
        "an alphabet with 26 letters",
        "the collective noun for crows",
        "a verb that takes an object",
        "Orwell novel (1949)",
        "what is left after a fire",
        "animal: lives in a shell",
        "a programmer who writes C# or C++",
        "a *very* big wave",
        "long term for a prisoner",
    ],
)
def test_prose_that_only_looks_like_a_hint_is_left_alone(text):
    assert read(text) == (text, {})


def test_literal_text_is_not_interpreted():
    text = "b*: 5 letter word for a cat"
    assert parse(text, literal=True) == Query(text)


@given(st.text(max_size=60) | st.text("ab *?:,()5-/", max_size=20))
def test_any_text_parses_to_plain_ascii_or_is_refused(text):
    try:
        meaning = parse(text).meaning
    except QueryError as error:
        assert "\n" not in str(error)
    else:
        assert meaning.isascii() and meaning.isprintable() and meaning == meaning.strip()


PROSE = st.lists(
    st.sampled_from("red tool for digging small holes in soil".split()), min_size=2, max_size=9
)


@given(PROSE.map(" ".join), st.integers(1, 30), st.sampled_from("abcxyz"))
def test_hints_and_wrappers_never_change_the_meaning(meaning, length, letter):
    text = f"what's a {length} letter word for {meaning}, starts with {letter}?"
    assert read(text) == (meaning, {"length": str(length), "starts_with": letter})
