"""From the sources to a bundle, stage by stage."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from pathlib import Path
from random import Random

import numpy as np
import torch

import revdict
from revdict.best.encoder import Encoder
from revdict.best.index import Index, pack_signs
from revdict.best.system import Retriever
from revdict.bundle import Array, Bundle, save_arrays
from revdict.errors import BundleError
from revdict.evaluation import read_cases
from revdict.lexicon import Lexicon
from revdict_train import associations, index, meanings, publish, queries, ranker
from revdict_train import corpus as corpora
from revdict_train.encoder import recipe, stock
from revdict_train.encoder.tuned import Tuned
from revdict_train.lexicon import write as lexicon_files
from revdict_train.lexicon.inflections import Inflector
from revdict_train.overlap import near_duplicates
from revdict_train.paper.standin import spacy_vectors
from revdict_train.queries import Query
from revdict_train.sources import Entry, MissingSourceError
from revdict_train.stages import digest, stage

# People also quote a definition, whole or in part, so the ranker sees some that are indexed.
_QUOTED_SHARE = 0.08
_CORE, _TRAIN = Path(revdict.__file__).parent, Path(__file__).parent


@dataclass(frozen=True)
class Options:
    dictd: Path
    descriptions: Path
    encoder: str
    spacy: str
    base: Bundle | None  # whose encoder and entry vectors are taken over
    hold_out: Sequence[Path]
    cache: Path
    seed: int


def build(options: Options, destination: Path) -> None:
    publish.check_destination(destination)
    parts = _Build(options).parts()
    sources = publish.credits(options.dictd, options.encoder, options.spacy)
    publish.publish(parts, sources, options.seed, destination, publish.existing(destination))


class _Build:
    def __init__(self, options: Options) -> None:
        """Read every input first, so that a missing one does not cost an hour."""
        self.options, self.cache, self.seed = options, options.cache, options.seed
        self.unseen = [case.description for path in options.hold_out for case in read_cases(path)]
        self.corpus = corpora.read(options.dictd, self.cache)
        self.inflector = Inflector(self.corpus.exceptions)
        self.meanings = meanings.read(options.descriptions, self.unseen)
        self.described, self.for_ranker = map(self._descriptions, ("encoder", "ranker"))
        self.word_vectors = spacy_vectors(options.spacy)

    def parts(self) -> dict[str, publish.Part]:
        torch.manual_seed(self.seed)
        encoder, signs = self._inherited(self.options.base) if self.options.base else self._tuned()
        tuned = Tuned(encoder.folder, self.cache)

        defined = [meaning for meaning in self.meanings if meaning.definition]
        vectors = tuned.queries([meaning.definition for meaning in defined])
        added = meanings.new_entries(defined, vectors, self.corpus.entries, signs)
        entries = self.corpus.entries + added
        if added:
            signs = np.concatenate([signs, pack_signs(tuned.entries([x.text for x in added]))])
        code = *_files(_TRAIN / "lexicon"), *_files(_CORE / "lexicon"), _CORE / "text.py"
        lexicon = stage(
            self.cache,
            "lexicon",
            digest(self.corpus.key, added, *code),
            lambda folder: lexicon_files.write(entries, self.inflector, folder),
        )
        indexed = self._index(lexicon, entries, signs, tuned)
        return {
            "lexicon": publish.Part(lexicon, settings={"model-written entries": len(added)}),
            "encoder": encoder,
            "index": indexed,
            "ranker": self._ranker(lexicon, indexed.folder, encoder.folder),
        }

    def _allowed(self, rows: Sequence[Query]) -> list[Query]:
        near = near_duplicates([row.text for row in rows], self.unseen)
        return [row for row, is_near in zip(rows, near, strict=True) if not is_near]

    def _descriptions(self, use: str) -> list[Query]:
        folder = self.options.descriptions
        if not (found := self._allowed(queries.descriptions(folder, use, self._uninflected))):
            raise MissingSourceError(f"{folder} has no written/{use}-*.tsv: check --descriptions")
        return found

    @cached_property
    def _uninflected(self) -> queries.Uninflected:
        return queries.headwords_by_form(self.corpus.entries, self.inflector)

    @cached_property
    def _quoted(self) -> list[Query]:
        """WordNet's definitions, half of them cut short, each asking for its most typical word."""
        in_use = [entry for entry in self.corpus.entries if entry.lemmas[0].count]
        count = min(int(_QUOTED_SHARE * len(self.for_ranker)), len(in_use))
        return [
            replace(
                query,
                text=" ".join(query.text.split()[: 6 if number % 2 else None]),
                headwords=query.headwords[:1],
            )
            for number, query in enumerate(
                queries.definitions(Random(self.seed).sample(in_use, count))
            )
        ]

    def _tuned(self) -> tuple[publish.Part, Array]:
        """The encoder, and the signs of the dictionaries' entries."""
        name, corpus = self.options.encoder, self.corpus
        vectors = stock.embed(name, [entry.text for entry in corpus.entries], self.cache)
        folder = recipe.build(
            name, corpus, vectors, self.described, self._allowed, self.cache, self.seed
        )
        part = publish.Part(folder, settings=recipe.summary(len(self.described)))
        return part, pack_signs(vectors - vectors.mean(0))

    def _inherited(self, base: Bundle) -> tuple[publish.Part, Array]:
        ours = [entry.definition for entry in self.corpus.entries]
        if Lexicon(base.part("lexicon")).definitions()[: len(ours)] != ours:
            raise BundleError(f"{base.folder} was built from other dictionaries: leave out --base")
        signs = Index(base.part("index")).arrays["signs"][: len(ours)]
        return publish.part_of(base, "encoder"), signs

    def _index(
        self, folder: Path, entries: Sequence[Entry], signs: Array, tuned: Tuned
    ) -> publish.Part:
        lexicon, settings = Lexicon(folder), associations.Settings()
        written = self.described + [query for x in self.meanings for query in x.queries()]
        written = [query for query in written if lexicon.forms(query.headwords[0])]

        def make(to: Path) -> None:
            table = associations.table(lexicon, self.word_vectors, settings)
            # The ranker must meet the guesses as they are for a text that was not learnt.
            quoted = {query.headwords[0] for query in self._quoted}
            glosses = [
                Query(entry.definition, (lemma.spelling,), entry.pos, entry.source)
                for entry in entries
                for lemma in entry.lemmas
                if entry.synset and lemma.spelling not in quoted
            ]
            pairs = [
                (query.text, word)
                for query in written + self._allowed(glosses)
                for word in lexicon.form_word[lexicon.forms(query.headwords[0])[:1]]
                if table["word_vector_count"][word]
            ]
            texts, words = map(list, zip(*pairs, strict=True))
            guess = associations.fit(table, tuned.queries(texts), words, settings, self.seed)
            save_arrays(to, table | guess)
            vectors = tuned.queries([query.text for query in written])
            index.write(lexicon, entries, signs, written, vectors, to)

        code = _TRAIN / "index.py", _TRAIN / "associations.py", _CORE / "best/clues.py"
        inputs = (
            folder.name,
            tuned.key,
            stock.identity(self.options.spacy),
            written,
            self.unseen,
            self._quoted,
        )
        return publish.Part(
            stage(self.cache, "index", digest(*inputs, self.seed, *code), make),
            ("lexicon", "encoder"),
            {"descriptions": len(written), "associations": asdict(settings)},
        )

    def _ranker(self, lexicon: Path, indexed: Path, encoder: Path) -> publish.Part:
        defined = filter(queries.kept_for_ranker, queries.definitions(self.corpus.gcide))
        rows = self.for_ranker + self._allowed([*defined, *self._quoted])
        settings = ranker.Settings()

        def make(folder: Path) -> None:
            retriever = Retriever(Lexicon(lexicon), Index(indexed), Encoder(encoder))
            ranker.fit(ranker.collect(retriever, rows), settings, self.seed, folder)

        key = digest(indexed.name, rows, self.seed, _TRAIN / "ranker.py", *_files(_CORE / "best"))
        return publish.Part(
            stage(self.cache, "ranker", key, make),
            ("lexicon", "encoder", "index"),
            {"queries": len(rows), **asdict(settings)},
        )


def _files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if path.is_file())
