"""A copy of a bundle's lexicon and index with glossaries worked in.

Searching then needs to know nothing of glossaries: every filter, feature and look-up sees one
dictionary. Added entries follow the bundle's, but forms and senses are numbered anew.
"""

import shutil
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import numpy as np

from revdict.best.index import SHARE_STEPS, USUAL_COHERENCE, Index
from revdict.bundle import Array, save_arrays
from revdict.glossary.additions import Additions, least_zipf
from revdict.glossary.stored import Glossary
from revdict.grammar import SOURCES
from revdict.lexicon import DATABASE, NO_CATEGORY, Lexicon, Standing, letters, sounds
from revdict.progress import Progress
from revdict.text import TERM_COUNT, tokens

# An added entry counts as vaguer than this share of the bundle's.
_HUBNESS_QUANTILE = 0.25


def merge(
    base: tuple[Path, Path],
    glossaries: Sequence[Glossary],
    signs: Sequence[Array],
    folders: tuple[Path, Path],
    progress: Progress,
) -> None:
    """`base` and `folders` each hold a lexicon's folder and an index's."""
    lexicon = Lexicon(base[0])
    for folder in folders:
        folder.mkdir(parents=True)
    shutil.copyfile(base[0] / DATABASE, folders[0] / DATABASE)
    with closing(sqlite3.connect(folders[0] / DATABASE)) as database:
        database.execute("PRAGMA journal_mode = OFF")
        added = Additions(lexicon, glossaries, database, progress)
        numbering = _Numbering(lexicon, added)
        arrays = {
            **lexicon.arrays,
            **_forms(lexicon, numbering, database),
            **_sounds(lexicon, added, numbering),
            **_entries(lexicon, glossaries),
        }
        arrays |= _senses(lexicon, added, numbering, arrays["form_zipf"])
        _renumber_text(database, added, numbering)
        database.commit()
    save_arrays(folders[0], arrays)
    save_arrays(folders[1], _index(lexicon, Index(base[1]), added, numbering, signs))
    progress("indexing", len(added), len(added))


class _Numbering:
    """`forms` and `senses` give the new number of each of the bundle's, then of each addition."""

    def __init__(self, lexicon: Lexicon, added: Additions) -> None:
        self.old_forms = len(lexicon.letters)
        spelt = lexicon.letters.strings(np.arange(self.old_forms)).astype(str).tolist()
        self.known = {x: form for form, x in reversed(list(enumerate(spelt)))}
        words = {x: form for x, form in self.known.items() if not lexicon.form_shape[form]}
        self.new_words = [x for x in dict.fromkeys(added.letters) if x not in words]
        words |= {x: form for form, x in enumerate(self.new_words, self.old_forms)}
        self.letters: list[str] = spelt + self.new_words
        self.shapes = np.append(lexicon.form_shape, np.zeros(len(self.new_words), np.uint8))
        by_letters = np.lexsort((self.shapes, np.array(self.letters, "S")))
        self.alphabetical = _inverse(by_letters)
        lengths = np.fromiter(map(len, self.letters), int)
        self.form_order = by_letters[np.argsort(-lengths[by_letters], kind="stable")]
        self.forms = _inverse(self.form_order)

        self.added_words = np.fromiter(map(words.__getitem__, added.letters), int)
        self.sense_words = self.forms[np.append(lexicon.sense_word, self.added_words)]
        self.sense_order = np.argsort(self.sense_words, kind="stable")
        self.senses = _inverse(self.sense_order)


def _inverse(order: Array) -> Array:
    inverse = np.empty(len(order), np.int32)
    inverse[order] = np.arange(len(order))
    return inverse


def _joined(old: Array, new: Array | Sequence[int], order: Array | slice = slice(None)) -> Array:
    joined: Array = np.append(old, np.asarray(new, old.dtype))[order]
    return joined


def _forms(lexicon: Lexicon, to: _Numbering, database: sqlite3.Connection) -> dict[str, Array]:
    order, count = to.form_order, len(to.forms)
    zipf = dict(database.execute("SELECT token, zipf FROM vocabulary"))
    words = to.forms[_joined(lexicon.form_word, np.arange(to.old_forms, count), order)]
    inflected = np.flatnonzero(to.shapes[order])
    return {
        **letters.pack([to.letters[form] for form in order]),
        "form_word": words,
        "form_shape": to.shapes[order],
        "form_zipf": _joined(lexicon.form_zipf, [zipf.get(x, 0) for x in to.new_words], order),
        "form_alphabetical": to.alphabetical[order],
        "word_sense_count": np.bincount(to.sense_words, minlength=count).astype(np.int32),
        "word_inflection_count": np.bincount(words[inflected], minlength=count).astype(np.uint8),
        "inflection_form": inflected[np.argsort(words[inflected], kind="stable")].astype(np.int32),
    }


def _sounds(lexicon: Lexicon, added: Additions, to: _Numbering) -> dict[str, Array]:
    """A new word has a pronunciation if each word in it has one."""
    phones = lexicon.arrays["sound_phones"].tobytes().split(b"\0")
    forms = lexicon.arrays["sound_form"].tolist()
    usual = dict(zip(reversed(forms), reversed(phones), strict=True))
    spellings = dict(zip(to.added_words.tolist(), added.spellings, strict=True))
    said = []
    for word, spelling in spellings.items():
        parts = [usual.get(to.known.get(token), b"") for token in tokens(spelling)]
        if word >= to.old_forms and parts and all(parts):
            said.append((word, b"".join(parts)))
    new = sounds.pack_coded(said)
    del new["sound_phones"]
    numbers = to.forms[np.append(forms, new.pop("sound_form")).astype(int)]
    order = np.argsort(numbers, kind="stable")
    phones += [coded for _, coded in said]
    return {
        **{name: _joined(lexicon.arrays[name], new[name], order) for name in new},
        "sound_form": numbers[order],
        "sound_phones": np.frombuffer(b"\0".join(phones[n] for n in order), np.uint8),
    }


def _entries(lexicon: Lexicon, glossaries: Sequence[Glossary]) -> dict[str, Array]:
    sources = len(SOURCES) + np.repeat(range(len(glossaries)), [x.entries for x in glossaries])
    return {
        "entry_source": _joined(lexicon.entry_source, sources),
        "entry_category": _joined(lexicon.entry_category, np.full(len(sources), NO_CATEGORY)),
        "entry_offset": _joined(lexicon.entry_offset, np.zeros(len(sources))),
        "glossary_name": np.array([glossary.name for glossary in glossaries]),
        "glossary_zipf": np.array(list(map(least_zipf, glossaries)), np.uint8),
    }


def _senses(lexicon: Lexicon, added: Additions, to: _Numbering, zipf: Array) -> dict[str, Array]:
    new = {
        "sense_entry": len(lexicon.entry_source) + np.arange(len(added)),
        "sense_pos": added.pos,
        "sense_flags": added.flags,
        "sense_zipf": zipf[to.forms[to.added_words]],
        **dict.fromkeys(("sense_rank", "sense_count", "sense_place"), np.zeros(len(added))),
    }
    return {
        **{name: _joined(lexicon.arrays[name], new[name], to.sense_order) for name in new},
        **{x: to.senses[lexicon.arrays[x]] for x in ("relation_antonym", "relation_derived")},
    }


def _renumber_text(database: sqlite3.Connection, added: Additions, to: _Numbering) -> None:
    spellings = [x for (x,) in database.execute("SELECT spelling FROM senses ORDER BY id")]
    spellings += added.spellings
    inflected = database.execute("SELECT id, spelling FROM inflected_forms").fetchall()
    tables = {
        "senses": enumerate(map(spellings.__getitem__, to.sense_order.tolist())),
        "inflected_forms": ((int(to.forms[form]), spelling) for form, spelling in inflected),
    }
    for table, rows in tables.items():
        database.execute(f"DELETE FROM {table}")
        database.executemany(f"INSERT INTO {table} VALUES (?, ?)", rows)
    database.executemany(
        "INSERT INTO vocabulary VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE "
        "SET standing = excluded.standing, zipf = max(zipf, excluded.zipf) "
        "WHERE standing != excluded.standing",
        (
            (len(token), token, zipf, int(Standing.LISTED))
            for token, zipf in sorted(added.vocabulary.items())
            if token.isalpha()
        ),
    )


def _index(
    lexicon: Lexicon, index: Index, added: Additions, to: _Numbering, signs: Sequence[Array]
) -> dict[str, Array]:
    """An entry's row has the entry's number, so the rows of descriptions move down."""
    old, first, count = index.arrays, len(lexicon.entry_source), len(added)

    def inserted(name: str, place: int, *new: Array) -> dict[str, Array]:
        return {name: np.concatenate([old[name][:place], *new, old[name][place:]])}

    def for_forms(name: str, value: int) -> dict[str, Array]:
        return {name: _joined(old[name], np.full(len(to.new_words), value), to.form_order)}

    arrays = old | inserted("signs", first, *signs)
    usual = np.quantile(index.hubness[:first], _HUBNESS_QUANTILE)
    arrays |= inserted("row_hubness", first, np.full(count, usual, np.uint8))
    for name in ("clue_count", "clue_term_count"):
        arrays |= inserted(name, first, np.zeros(count, np.uint8))
    arrays |= for_forms("word_coherence", round(USUAL_COHERENCE * SHARE_STEPS))
    arrays |= for_forms("word_vector_count", 0)
    for name, (values, counts) in added.terms.items():
        arrays |= inserted(f"{name}_terms", int(old[f"{name}_term_count"][:first].sum()), values)
        arrays |= inserted(f"{name}_term_count", first, counts)
    rows = _joined(index.link_row + count * (index.link_row >= first), first + np.arange(count))
    senses = _joined(index.link_sense, len(lexicon.sense_entry) + np.arange(count))
    order = np.argsort(to.senses[senses], kind="stable")
    uses = np.bincount(added.terms["gloss"][0], minlength=TERM_COUNT).clip(max=count)
    links = np.bincount(to.sense_words[senses], minlength=len(to.forms))
    return arrays | {
        "link_row": rows[order].astype(np.int32),
        "link_sense": to.senses[senses][order],
        "word_link_count": links.astype(np.int32),
        "term_row_count": (index.term_rows + uses).astype(np.int32),
    }
