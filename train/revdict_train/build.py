"""From the sources to a bundle, stage by stage."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from random import Random

import torch

import revdict
from revdict.best.encoder import Encoder
from revdict.best.index import Index
from revdict.best.system import Retriever
from revdict.evaluation import read_cases
from revdict.lexicon import Lexicon
from revdict_train import corpus as corpora
from revdict_train import index, publish, queries, ranker
from revdict_train.encoder import recipe, stock
from revdict_train.lexicon import write as lexicon_files
from revdict_train.lexicon.inflections import Inflector
from revdict_train.overlap import near_duplicates
from revdict_train.queries import Query
from revdict_train.sources import MissingSourceError
from revdict_train.stages import digest, stage

# People also quote a definition, whole or in part, so the ranker sees some that are indexed.
_QUOTED_SHARE = 0.08


@dataclass(frozen=True)
class Options:
    dictd: Path
    descriptions: Path
    encoder: str
    hold_out: Sequence[Path]
    cache: Path
    seed: int


def build(options: Options, destination: Path) -> None:
    publish.check_destination(destination)
    cache, seed = options.cache, options.seed
    torch.manual_seed(seed)
    unseen = [case.description for path in options.hold_out for case in read_cases(path)]
    corpus = corpora.read(options.dictd, cache)
    inflector = Inflector(corpus.exceptions)

    def allowed(rows: Sequence[Query]) -> list[Query]:
        near = near_duplicates([row.text for row in rows], unseen)
        return [row for row, is_near in zip(rows, near, strict=True) if not is_near]

    uninflected = queries.headwords_by_form(corpus.entries, inflector)
    described, for_ranker = (
        allowed(queries.descriptions(options.descriptions, use, uninflected))
        for use in ("encoder", "ranker")
    )
    if not for_ranker:
        raise MissingSourceError(
            f"{options.descriptions} has no written/ranker-*.tsv: check --descriptions"
        )

    core, train = Path(revdict.__file__).parent, Path(__file__).parent
    lexicon_key = digest(
        corpus.key, *_files(train / "lexicon"), *_files(core / "lexicon"), core / "text.py"
    )
    lexicon = stage(
        cache, "lexicon", lexicon_key, lambda to: lexicon_files.write(corpus.entries, inflector, to)
    )

    vectors = stock.embed(options.encoder, index.row_texts(corpus.entries, described), cache)
    of_entries = vectors[: len(corpus.entries)]
    encoder = recipe.build(options.encoder, corpus, of_entries, described, allowed, cache, seed)

    index_key = digest(
        lexicon_key,
        stock.identity(options.encoder),
        described,
        train / "index.py",
        core / "best/index.py",
    )
    entries = stage(
        cache,
        "index",
        index_key,
        lambda to: index.write(Lexicon(lexicon), corpus.entries, described, vectors, to),
    )

    defined = [
        query for query in queries.definitions(corpus.gcide) if queries.kept_for_ranker(query)
    ]
    quoted = _quotations(corpus, int(_QUOTED_SHARE * len(for_ranker)), Random(seed))
    rows = for_ranker + allowed(defined + quoted)
    settings = ranker.Settings()

    def fit_ranker(folder: Path) -> None:
        retriever = Retriever(Lexicon(lexicon), Index(entries), Encoder(encoder))
        ranker.fit(ranker.collect(retriever, rows), settings, seed, folder)

    ranker_key = digest(
        index_key, encoder.name, rows, seed, train / "ranker.py", *_files(core / "best")
    )
    parts = {
        "lexicon": publish.Part(lexicon),
        "encoder": publish.Part(encoder, settings=recipe.summary(len(described))),
        "index": publish.Part(entries, ("lexicon",), {"descriptions": len(described)}),
        "ranker": publish.Part(
            stage(cache, "ranker", ranker_key, fit_ranker),
            ("lexicon", "encoder", "index"),
            {"queries": len(rows), **asdict(settings)},
        ),
    }
    sources = publish.credits(options.dictd, options.encoder)
    publish.publish(parts, sources, seed, destination, publish.existing(destination))


def _files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if path.is_file())


def _quotations(corpus: corpora.Corpus, count: int, random: Random) -> list[Query]:
    """WordNet's definitions, half of them cut short, each asking for its most typical word."""
    in_use = [entry for entry in corpus.entries if entry.lemmas[0].count]
    options = queries.definitions(random.sample(in_use, min(count, len(in_use))))
    return [
        replace(
            query,
            text=" ".join(query.text.split()[: 6 if number % 2 else None]),
            headwords=query.headwords[:1],
        )
        for number, query in enumerate(options)
    ]
