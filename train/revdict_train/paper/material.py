"""What all the paper's models are made from: a target space, and WordNet's definitions."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from revdict import hill
from revdict.bundle import Array, Bundle, save_arrays
from revdict.hill.encoders import PADDING
from revdict.paper.space import Space
from revdict_train.encoder import stock
from revdict_train.encoder.tuned import Tuned
from revdict_train.paper import space as space_files
from revdict_train.paper import standin, vectors
from revdict_train.sources import wordnet
from revdict_train.stages import digest, stage


@dataclass(frozen=True)
class Options:
    base: Bundle  # whose sentence encoder the transformer's heads sit on
    vectors: Path | None
    spacy: str
    alpha: float
    delta: float
    cache: Path
    all_words: bool = False
    stock_encoder: str = ""


class Material:
    def __init__(self, options: Options) -> None:
        self.options = options
        synsets = wordnet.read()

        def write_space(folder: Path) -> None:
            if options.vectors:
                table = vectors.read(options.vectors, space_files.lemmas(synsets))
            else:
                table = standin.predict(synsets, options.spacy, options.cache)
            settings = options.all_words, options.alpha, options.delta
            space_files.write(synsets, table, *settings, folder)

        key = digest(
            *wordnet.files(wordnet.PRINCETON),
            *([options.vectors] if options.vectors else [Path(standin.__file__), options.spacy]),
            (options.all_words, options.alpha, options.delta),
            *(Path(hill.__file__).with_name(name) for name in ("walks.py", "deconf.py")),
            Path(space_files.__file__),
            Path(vectors.__file__),
        )
        self.space = space = Space(stage(options.cache, "space", key, write_space))
        self.key = digest(*sorted(space.folder.iterdir()))
        senses = range(space.size("sense"))
        # One item for each sense of a candidate.
        self.words = [space.words[space.sense_word[sense]] for sense in senses]
        self.definitions = [synsets[space.sense_synset[sense]].definition for sense in senses]

    @property
    def summary(self) -> dict[str, object]:
        options = self.options
        return {
            "vectors": options.vectors.name if options.vectors else "stand-in",
            "candidates": self.space.candidates,
            "alpha": options.alpha,
            "delta": options.delta,
        }

    def read(self, reader: str, texts: Sequence[str]) -> list[Array]:
        """Texts as an encoder takes them. `reader` is "words", "stock" or "shipped"."""
        options = self.options
        if reader == "words":
            return [self.space.encode(text) for text in texts]
        if reader == "stock":
            return list(stock.embed(options.stock_encoder, texts, options.cache))
        return list(Tuned(options.base.part("encoder"), options.cache).queries(texts))

    def inputs(self, reader: str) -> Path:
        """A folder of each distinct definition as it is read, and the row of each sense's."""
        texts, of_sense = np.unique(np.array(self.definitions, object), return_inverse=True)

        def write(folder: Path) -> None:
            rows = self.read(reader, texts.tolist())
            arrays = _padded(rows) if reader == "words" else {"rows": np.array(rows)}
            save_arrays(folder, {"of_sense": of_sense, **arrays})

        model = self.options.base.fingerprint("encoder") if reader == "shipped" else ""
        model = stock.identity(self.options.stock_encoder) if reader == "stock" else model
        key = digest(self.key, self.definitions, model)
        return stage(self.options.cache, f"{reader}-inputs", key, write)


def _padded(rows: Sequence[Array]) -> dict[str, Array]:
    """Only the words that definitions use are numbered, since training keeps a row for each."""
    vocabulary = np.unique(np.concatenate(rows))
    padded = np.full((len(rows), max(map(len, rows))), PADDING)
    for number, words in enumerate(rows):
        padded[number, : len(words)] = np.searchsorted(vocabulary, words)
    return {"rows": padded, "vocabulary": vocabulary}
