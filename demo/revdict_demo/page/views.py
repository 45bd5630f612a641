"""Answers as HTML. A button's `data-` attributes say what a click on it asks for."""

from collections.abc import Iterable, Mapping, Sequence

from revdict import Comparison, Hit, Results, Sense
from revdict.examples import FROM_THE_PAPER, TO_TRY
from revdict.paper import report
from revdict.text import letters
from revdict_demo.page.markup import Child, Html, join, tag

_MOST_RELATED = 16
_ABOUT = {
    "word": "one vector a word",
    "sense": "one vector a sense",
    "supersense": "senses, grouped",
    "baseline": "adds up the words",
    "best": "revdict's own",
}


def problem(message: str) -> Html:
    return tag("p.problem", message[:1].upper() + message[1:], role="alert")


def examples() -> Html:
    return _chips("Try", (tag("button.chip", text, data_text=text) for text in TO_TRY))


def paper_examples() -> Html:
    chips = (
        tag("button.chip", word, data_text=text, data_target=word, title=text)
        for word, text in FROM_THE_PAPER.items()
    )
    return _chips("From the paper", chips)


def results(found: Results) -> Html:
    rows = (
        tag(
            "li",
            _word(hit, tag("b", ", ".join([hit.word, *hit.variants])), tag("i.pos", hit.pos)),
        )
        for hit in found
    )
    return join(_reading(found), tag("ol.hits", rows))


def comparison(found: Comparison) -> Html:
    def row(hit: Hit) -> Html:
        is_target = letters(hit.word) == letters(found.target or "")
        parts = tag("b", hit.word), tag("i.pos", hit.sense_label)
        return tag("li.target" if is_target else "li", _word(hit, *parts))

    columns = (
        tag(
            "section.column",
            tag("h3", system, tag("small", _ABOUT[system])),
            tag("p.standing", found.target or "", ": ", standing) if standing else "",
            problem(hits.note) if hits.note else tag("ol.hits", map(row, hits)),
            data_system=system,
        )
        for system, hits in found.items()
        for standing in [found.standing(system)]
    )
    return join(_reading(found), tag("div.columns", columns))


def senses(word: str, found: Sequence[Sense], matched: str) -> Html:
    """The sense whose definition is `matched` comes first."""

    def sense(x: Sense) -> Html:
        return tag(
            "li.matched" if x.definition == matched else "li",
            tag("i.pos", x.pos),
            f" {x.inflection} of {x.word}: " if x.inflection else " ",
            x.explained,
            (tag("q", example) for example in x.examples[:3]),
            (
                tag("p.related", f"{relation}: ", map(_link, words[:_MOST_RELATED]))
                for relation, words in x.relations.items()
            ),
        )

    ordered = sorted(found, key=lambda x: x.definition != matched)
    sounds = (tag("small", f"/{x}/") for first in ordered[:1] for x in first.pronunciations)
    return tag(
        "aside.entry",
        tag("button.close", "×", data_word="", aria_label="Close"),
        tag("h2", word, sounds),
        tag("button.chip", "More like this", data_like=word),
        tag("button.chip", "Not this", data_unlike=word),
        tag("ol", map(sense, ordered)) if found else problem("the dictionary has no such word"),
        aria_label=f"Senses of {word}",
        tabindex=-1,
    )


def table(shown: report.Table) -> Html:
    head = tag("tr", (tag("th", name) for name in shown.header))
    body = (tag("tr", (tag("td", cell) for cell in row)) for row in shown.rows)
    return join(
        tag("h2", "Our Table 1, beside the paper's"),
        tag("p.note", shown.caption, " Our word vectors are a stand-in for the paper's."),
        tag("div.scrolls", tag("table", tag("thead", head), tag("tbody", body)), tabindex=0),
    )


def credits(sources: Iterable[Mapping[str, str]]) -> Html:
    named = (f"{source['name'].split(', in ')[0]} ({source['licence']})" for source in sources)
    return tag(
        "p.note.credits",
        "After Pilehvar 2019, “On the Importance of Distinguishing Word Meaning Representations”, "
        "and Hill et al. 2016. Made from: ",
        "; ".join(dict.fromkeys(named)),
        ".",
    )


def _reading(found: Results | Comparison) -> Html:
    reading = found.reading
    return tag(
        "p.reading",
        f"{'Read as' if found else 'No word fits'}: {reading}",
        (
            tag("button.chip", f"undo {word}", data_undo=word)
            for word in (*reading.like, *reading.unlike)
        ),
        role="status",
    )


def _word(hit: Hit, *parts: Child) -> Html:
    gloss = tag("span.gloss", hit.explained)
    return tag("button.hit", *parts, gloss, data_word=hit.word, data_matched=hit.definition)


def _link(word: str) -> Html:
    return tag("button.link", word, data_word=word, data_matched="")


def _chips(label: str, chips: Iterable[Html]) -> Html:
    return tag("p.chips", tag("span.note", label), chips)
