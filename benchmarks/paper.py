"""The paper's systems: their speed, and what they make of its examples."""

import shutil
import tempfile
import time
from functools import partial
from pathlib import Path

import click
import numpy as np
import timing
from reference import MODEL
from report import table

from revdict import ENCODERS, ReverseDictionary
from revdict.bundle import Array, Bundle, save_arrays
from revdict.examples import FROM_THE_PAPER
from revdict.paper import SPACE
from revdict.paper.approximate import Approximate
from revdict.paper.models import add_words
from revdict.paper.space import Space

_LARGE = 1_000_000


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
def examples() -> None:
    dictionary, rows = ReverseDictionary(), []
    for word, text in FROM_THE_PAPER.items():
        bow, transformer = (
            dictionary.compare(text, 3, encoder=x, target=word) for x in ("bow", "transformer")
        )
        columns = [(bow, "word"), (bow, "sense"), (bow, "supersense"), (bow, "baseline")]
        columns += [(transformer, "word"), (transformer, "sense"), (bow, "best")]
        cells = (f"**{x.ranks[name]}** {x[name][0].word}" for x, name in columns)
        rows.append([word, *cells])
    header = ["word", "sense", "supersense", "baseline", "transformer word", "transformer sense"]
    table(["", *header, "best"], rows)


@main.command()
@timing.files
def speed(files: tuple[Path, ...]) -> None:
    """`compare` beside the reference's encoder alone, which is most of the reference's query."""
    from sentence_transformers import SentenceTransformer

    texts, compare = timing.descriptions(files)[:150], ReverseDictionary().compare
    reference = timing.milliseconds(SentenceTransformer(MODEL, device="cpu").encode, texts)
    times = {x: timing.milliseconds(partial(compare, encoder=x), texts) for x in ENCODERS}
    rows = [[name, f"{x:.0f} ms", f"{x / reference:.2f}"] for name, x in times.items()]
    table(["encoder", "compare", f"times the reference's {reference:.0f} ms"], rows)


@main.command()
def deconf() -> None:
    """From WordNet's files to every sense's vector, given the word vectors."""
    from revdict_train.paper import space as space_files
    from revdict_train.paper.vectors import WordVectors
    from revdict_train.sources import wordnet

    shipped = Space(Bundle().part(SPACE))
    vectors = WordVectors(shipped.ids, shipped.vectors("word", np.arange(shipped.with_vector)))
    start = time.perf_counter()
    synsets = wordnet.read()
    with tempfile.TemporaryDirectory() as folder:
        space_files.write(synsets, vectors, False, 1.0, 0.2, Path(folder))
        space = Space(Path(folder))
        count = len(space.vectors("sense", np.arange(len(space.sense_word))))
    print(f"{count:,} senses in {time.perf_counter() - start:.0f} s")


@main.command()
@timing.files
def annoy(files: tuple[Path, ...]) -> None:
    """The ten nearest points, by the scan and by annoy."""
    shipped = Space(Bundle().part(SPACE))
    encoded = map(shipped.encode, timing.descriptions(files)[:100])
    queries = [add_words(shipped, words) for words in encoded if len(words)]
    with tempfile.TemporaryDirectory() as scratch:
        large = _enlarged(shipped, Path(scratch) / "large")
        spaces = [(shipped, "word"), (shipped, "sense"), (large, "word")]
        rows = [_race(*x, queries, Path(scratch) / f"{n}.ann") for n, x in enumerate(spaces)]
    table(["space", "points", "scan", "annoy", "recall at 10", "search_k", "build", "index"], rows)


def _race(space: Space, target: str, queries: list[Array], path: Path) -> list[str]:
    def scan(query: Array) -> Array:
        return np.argpartition(space.cosines(target, query), -10)[-10:]

    start = time.perf_counter()
    index = Approximate(space, target, path)
    seconds = time.perf_counter() - start
    recall = np.mean([np.isin(scan(x), index.nearest(x, 10)[0]) for x in queries])
    times = (timing.milliseconds(x, queries) for x in (scan, partial(index.nearest, count=10)))
    built = f"{seconds:.0f} s", f"{path.stat().st_size / 1e6:,.0f} MB"
    return [
        target,
        f"{space.size(target):,}",
        *(f"{x:.1f} ms" for x in times),
        f"{recall:.2f}",
        f"{index.effort:,}",
        *built,
    ]


def _enlarged(space: Space, folder: Path) -> Space:
    """Each made-up vector blends two real ones, so that they cluster as real ones do."""
    shutil.copytree(space.folder, folder)
    real = space.arrays["word_levels"]
    first, second = np.random.default_rng(0).integers(len(real), size=(2, _LARGE))
    levels = real[first] * np.int8(2) + real[second]
    blocks = np.array_split(levels, 100)
    steps = np.concatenate([1 / np.linalg.norm(x.astype(np.float32), axis=1) for x in blocks])
    save_arrays(
        folder, {"word_levels": levels, "word_steps": steps, "candidates": np.array([_LARGE])}
    )
    return Space(folder)


if __name__ == "__main__":
    main()
