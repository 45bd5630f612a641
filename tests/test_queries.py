"""Each kind of query that word finders get wrong. The first input of a test is the classic one."""

import json

import pytest

from revdict import QueryError
from revdict.text import letters


def cases(names, *rows):
    return pytest.mark.parametrize(names, rows)


@cases(
    ("text", "word", "echo"),
    ("the smell after rain", "petrichor", "rain"),
    ("fear of water", "hydrophobia", "water"),
    ("a person who keeps bees", "apiarist", "bee"),
    ("study of the stars", "astronomy", "star"),
)
def test_the_querys_words_do_not_flood_the_list(find, text, word, echo):
    words = find(text)
    assert word in words[:5]
    assert sum(echo in found for found in words) <= 3


def test_an_answer_may_still_share_a_word_with_the_query(find):
    assert "bowler hat" in find("stiff round black hat")
    assert find("a brush for cleaning your teeth")[0] == "toothbrush"


@cases(
    ("text", "word", "opposite"),
    ("not able to be seen", "invisible", "visible"),
    ("cannot be eaten", "inedible", "edible"),
    ("impossible to read", "illegible", "legible"),
    ("not allowed by law", "illegal", "legal"),
    ("does not tell the truth", "dishonest", "honest"),
)
def test_negation(find, text, word, opposite):
    words = find(text)
    assert word in words
    assert opposite not in words[: words.index(word)]


@cases(
    ("text", "word", "wrong"),
    ("opposite of generous", "stingy", {"generous", "unselfish", "charitable"}),
    ("the opposite of brave", "cowardly", {"brave", "courageous", "fearless"}),
    ("antonym of ancient", "modern", {"ancient", "old", "antique"}),
    ("what is the opposite of expand?", "contract", {"expand", "enlarge", "grow"}),
)
def test_opposites(find, text, word, wrong):
    words = [x.lower() for x in find(text, 5)]
    assert word in words
    assert not wrong & set(words)


@cases(
    ("text", "bare"),
    ("what do you call a baby goat?", "a baby goat"),
    ("WTW for fear of spiders", "fear of spiders"),
    ("word meaning very tired", "very tired"),
    ("I'm trying to think of a word that means to walk slowly", "to walk slowly"),
    ("What’s it called when you can't sleep?", "you can't sleep"),
    ("a house made of ice - what is it called?", "a house made of ice"),
    ("What is a female fox called?", "a female fox"),
)
def test_a_question_is_read_as_its_bare_description(dictionary, text, bare):
    assert dictionary.search(text).hits == dictionary.search(bare).hits


@cases(
    ("text", "word"),
    ("animal: lives in a shell", "snail"),
    ("a baby goat?", "kid"),
    ("fruit: long and yellow", "banana"),
    ("the # symbol on a phone", "hash"),
    ("thirsty?", "parched"),
)
def test_prose_is_not_mistaken_for_a_pattern(dictionary, text, word):
    results = dictionary.search(text, 30)
    assert results.reading.filters == ()
    assert word in [hit.word for hit in results]


@cases(
    ("text", "word", "reading"),
    ("very thirsty, starts with p", "parched", '"very thirsty"; starts with p'),
    ("Paved garden area (5)", "patio", '"Paved garden area"; length 5'),
    ("8 letter word for a rain shield", "umbrella", '"a rain shield"; length 8'),
    ("a verb meaning to speak very softly", "whisper", '"to speak very softly"; pos verb'),
    ("a big cat, ends in -ard", "leopard", '"a big cat"; ends with ard'),
)
def test_hints_in_prose_filter_and_are_shown(dictionary, text, word, reading):
    results = dictionary.search(text, 3)
    assert word in [hit.word for hit in results]
    assert str(results.reading) == reading


@cases(
    ("text", "meant", "word"),
    ("feer of hieghts", "fear of heights", "acrophobia"),
    ("a docter for animls", "a doctor for animals", "veterinarian"),
    ("frozen watter", "frozen water", "ice"),
    ("the day befor today", "the day before today", "yesterday"),
)
def test_typos_are_corrected_and_shown(dictionary, text, meant, word):
    results = dictionary.search(text, 3)
    assert results.reading.meaning == meant
    changed = [pair for pair in zip(text.split(), meant.split(), strict=True) if len(set(pair)) > 1]
    assert list(results.reading.corrections) == changed
    assert word in [hit.word for hit in results]
    assert dictionary.search(text, literal=True).reading.meaning == text


@cases(
    "text",
    "a gamp or brolly",
    "the wizard Gandalf",
    "novels by Murakami",
    "what yoda is",
    "a TikTok star",
    "an orangey colour",
    "when youre sad",
    "a torn ACL",
)
def test_rare_words_and_names_are_not_corrected(dictionary, text):
    assert dictionary.search(text).reading.corrections == ()


@cases(
    ("text", "plain"),
    ("  A CRYSTAL of Snow ", "a crystal of snow"),
    ("“a bird’s home”", "a bird's home"),
    ("a small café", "a small cafe"),
    ("frozen\u00a0rain ❄️🌧", "frozen rain"),
    ("a\tyoung\r\nho\u200brse", "a young horse"),
)
def test_untidy_text_is_searched_as_its_clean_form(dictionary, text, plain):
    assert dictionary.search(text).hits == dictionary.search(plain).hits


@cases(
    ("text", "spellings"),
    ("someone who prays to a god", {"worshipper", "worshiper"}),
    ("a person who lives next door", {"neighbour", "neighbor"}),
    ("ring-shaped fried cake", {"doughnut", "donut"}),
    ("m*stache", {"mustache", "moustache"}),
    ("to say sorry", {"apologize", "apologise"}),
    ("a building where plays are performed", {"theatre", "theater"}),
)
def test_spelling_variants_share_a_row(dictionary, text, spellings):
    [row] = [hit for hit in dictionary.search(text, 30) if hit.word in spellings]
    assert {row.word, *row.variants} >= spellings


@cases(
    ("pattern", "words"),
    ("cont*n*", {"continent", "container"}),
    ("prophe?y", {"prophecy", "prophesy"}),
    ("fl?p", {"flip", "flop", "flap"}),
    ("mo??", {"mode", "mood"}),
    ("p??pose", {"purpose", "propose"}),
    ("chill?", {"chilly", "chilli"}),
    ("fo*r", {"for", "four"}),
    ("su*per", {"super", "supper"}),
    ("des*ert", {"desert", "dessert"}),
)
def test_words_that_only_look_alike_stay_apart(find, pattern, words):
    assert words <= set(find(pattern, 100))


@cases(
    ("text", "word", "lemma"),
    ("more than one goose", "geese", "goose"),
    ("Young dogs (7)", "puppies", "puppy"),
    ("past tense of swim", "swam", "swim"),
    ("r?n?e?:took the soap off with clean water", "rinsed", "rinse"),
    ("plural of sheep", "sheep", "sheep"),
    ("past participle of eat", "eaten", "eat"),
    ("baby cats", "kittens", "kitten"),
)
def test_an_inflected_answer_is_given_when_called_for(dictionary, text, word, lemma):
    assert (word, lemma) in [(hit.word, hit.lemma) for hit in dictionary.search(text, 2)]


@cases(
    "text", "a person from China", "?????", "a gay man", "insulting name for an Italian", "*shit*"
)
def test_offensive_senses_are_hidden_unless_asked_for(dictionary, text):
    hidden, shown = (dictionary.search(text, 2000, offensive=x) for x in (False, True))
    assert not any("offensive" in hit.labels for hit in hidden)
    assert any("offensive" in hit.labels for hit in shown)


@cases("word", "Chinaman", "wop", "faggot", "wetback")
def test_a_slur_is_defined_and_labelled_but_never_offered(dictionary, word):
    slurs = [sense for sense in dictionary.define(word) if "offensive" in sense.labels]
    assert slurs
    for sense in slurs:
        offered = {(hit.word, hit.definition) for hit in dictionary.search(sense.definition, 50)}
        assert (sense.word, sense.definition) not in offered


def test_related_words_leave_out_slurs_unless_asked(dictionary):
    def narrower(**options):
        return {
            word for sense in dictionary.define("Italian", **options) for word in sense.narrower
        }

    assert "wop" in narrower(offensive=True) - narrower()


@cases(
    ("text", "word"),
    ("tool for digging", "spade"),
    ("follower of Judaism", "Jew"),
    ("a narrow crack that lets light through", "chink"),
    ("adult male chicken", "cock"),
    ("a bank built to hold back the sea", "dike"),
)
def test_an_innocent_sense_is_not_blocked_by_its_spelling(dictionary, text, word):
    assert any(word in (hit.word, *hit.variants) for hit in dictionary.search(text))


@cases(
    ("text", "word"),
    ("a writer of poems", "poet"),
    ("a person who writes music", "composer"),
    ("a person who paints pictures", "painter"),
    ("a writer of plays", "playwright"),
)
def test_names_do_not_flood_the_list(find, text, word):
    words = find(text, 5)
    assert word in words[:3]
    assert all(found.islower() for found in words)


@cases(
    ("text", "name"),
    ("capital of Peru", "Lima"),
    ("the largest planet", "Jupiter"),
    ("the river that flows through London", "Thames"),
)
def test_a_name_comes_first_when_asked_for(find, text, name):
    assert find(text)[0] == name


@cases(
    ("text", "phrase"),
    ("feeling that this has happened before", "deja vu"),
    ("a sausage in a long bun", "hot dog"),
    ("fairground ride with steep drops on a track", "roller coaster"),
    ("a clue meant to mislead", "red herring"),
)
def test_phrases_keep_their_spaces(find, text, phrase):
    [found] = [word for word in find(text, 5) if letters(word) == letters(phrase)]
    assert " " in found


@cases(
    ("text", "word"),
    ("photo you take of yourself", "selfie"),
    ("person who makes coffee in a cafe", "barista"),
    ("a small picture of a face used in text messages", "emoji"),
    ("digital money such as bitcoin", "cryptocurrency"),
)
def test_modern_words(find, text, word):
    assert word in find(text, 3)


@cases(
    ("text", "word", "shown"),
    ("place that keeps your money", "bank", "money"),
    ("large long-necked wading bird", "crane", "bird"),
    ("sloping land beside a river", "bank", "slop"),
    ("hand-held device that moves the cursor", "mouse", "device"),
    ("the long nose of an elephant", "trunk", "elephant"),
)
def test_a_word_is_shown_with_the_sense_that_matched(dictionary, text, word, shown):
    [hit] = [hit for hit in dictionary.search(text) if hit.word == word]
    assert shown in hit.definition


@cases(
    ("word", "synonyms", "root"),
    ("happy", {"glad", "cheerful", "joyful"}, "happ"),
    ("quick", {"fast", "rapid", "swift"}, "quick"),
    ("begin", {"start", "commence"}, "begin"),
    ("extol", {"laud", "praise", "exalt"}, "extol"),
)
def test_one_word_gives_its_synonyms(find, word, synonyms, root):
    words = find(word)
    assert len(synonyms & set(words)) >= 2
    assert not any(root in found for found in words[:5])


@cases(
    ("text", "common", "rare"),
    ("very big", "huge", "Brobdingnagian"),
    ("a folding canopy that keeps the rain off", "umbrella", "gamp"),
    ("very small", "tiny", "Lilliputian"),
    ("fond of talking a lot", "talkative", "multiloquent"),
)
def test_common_words_come_before_obscure_ones(find, text, common, rare):
    words = find(text)
    assert common in words[:5]
    assert rare not in words[: words.index(common)]


@cases(
    ("word", "rhyme", "unstressed"),
    ("begin", "within", "muffin"),
    ("agree", "tree", "happy"),
    ("sing", "bring", "running"),
    ("forget", "regret", "market"),
)
def test_a_rhyme_starts_at_the_last_stressed_vowel(find, word, rhyme, unstressed):
    words = find(limit=5000, rhymes_with=word)
    assert rhyme in words
    assert not {word, unstressed} & set(words)


@cases(
    ("text", "rhyme", "word"),
    ("unhappy", "drum", "glum"),
    ("a small rodent", "house", "mouse"),
    ("to weep", "sky", "cry"),
    ("the colour of grass", "bean", "green"),
)
def test_a_meaning_with_a_rhyme(find, text, rhyme, word):
    assert find(text, rhymes_with=rhyme)[0] == word


@cases(
    ("form", "word", "inflection"),
    ("geese", "goose", "plural"),
    ("swam", "swim", "past"),
    ("happiest", "happy", "superlative"),
    ("gave up", "give up", "past"),
)
def test_an_inflected_form_is_looked_up_as_its_headword(dictionary, form, word, inflection):
    first = dictionary.define(form)[0]
    assert (first.word, first.inflection) == (word, inflection)


RAMBLE = (
    "My cousin rang on Sunday and we chatted for ages about nothing much. "
    "Later on I tried to write it all down but kept getting interrupted. "
    "It has been nagging at me all week and nobody here has been any help. "
    "Perhaps it will come back to me if I stop trying so hard. "
    "I really ought to be getting on with other things by now. "
)


@cases(
    ("before", "clue", "after", "word"),
    (5, "It is the fear of being in small enclosed spaces.", 0, "claustrophobia"),
    (0, "A scientist who studies earthquakes.", 5, "seismologist"),
    (3, "It is a tall African animal with a very long neck.", 3, "giraffe"),
    (14, "An instrument for measuring air pressure", 0, "barometer"),
)
def test_all_of_a_long_input_is_used(find, before, clue, after, word):
    text = f"{RAMBLE * before}{clue} {RAMBLE * after}"
    assert len(text.split()) > 300
    assert word in find(text, 3)


@cases(
    ("text", "cause"),
    ("", "nothing to search"),
    ("???!!", "nothing to search"),
    ("кристалл снега", "Latin alphabet"),
    ("雪の結晶", "Latin alphabet"),
    (" \t\n", "nothing to search"),
    ("🙂🙂", "nothing to search"),
    ("what's the word for", "nothing to search"),
)
def test_nothing_to_search_names_the_cause(dictionary, text, cause):
    with pytest.raises(QueryError, match=cause):
        dictionary.search(text)


@cases(
    ("text", "limit"),
    ("*ing", 500),
    ("?????", 3000),
    ("a kind of food", 1500),
    ("c*:an animal", 700),
)
def test_there_is_no_silent_cap(find, text, limit):
    assert len(set(find(text, limit))) == limit


@cases("text", "zzq???x", "//qqqq", "xq*:a dog", "a dog (29,29,29)")
def test_a_miss_is_not_a_failure(run, tmp_path, text):
    miss, failure = run(text), run(text, "--data", tmp_path)
    assert (miss.returncode, failure.returncode) == (1, 2)
    assert miss.stderr.startswith("No word fits")
    assert "the bundle" in failure.stderr


@cases("text", "a crystal of snow", "feer of spiders", "s*:a long thin animal", "Young cats (7)")
def test_every_interface_gives_one_ranking(run, find, text):
    from_json = [json.loads(x.stdout) for x in (run(text, "--json"), run("batch", "-", stdin=text))]
    assert from_json[0] == from_json[1]
    assert [hit["word"] for hit in from_json[0]["results"]] == find(text)
    assert [line.split("\t")[0] for line in run(text).stdout.splitlines()] == find(text)
