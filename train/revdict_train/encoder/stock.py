"""Sentence vectors from a stock sentence-transformers model."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from sentence_transformers import SentenceTransformer
from tqdm import tqdm

from revdict_train.encoder.store import Batch, stored_vectors
from revdict_train.sources import MissingSourceError
from revdict_train.stages import digest

_BATCH_TOKENS = 2048


def device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def fast_dtype() -> torch.dtype:
    """bfloat16 where the hardware has it. Emulated, it is slower than float32."""
    if torch.cuda.is_available():
        return torch.bfloat16 if torch.cuda.is_bf16_supported() else torch.float32
    return torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32


def identity(name: str) -> str:
    """What caches know a model by. A folder's contents can change under the same name."""
    files = sorted(path for path in Path(name).rglob("*") if path.is_file())
    return digest(*files) if files else name


def load_model(name: str) -> Any:
    try:
        return SentenceTransformer(name, device=str(device()))
    except (OSError, ValueError) as error:
        raise MissingSourceError(
            f"cannot load the encoder `{name}`: connect to huggingface.co once, "
            "or pass a folder that holds the model to --encoder"
        ) from error


def embed(name: str, texts: Sequence[str], cache: Path) -> NDArray[np.float32]:
    """Unit vectors for `texts`."""
    return stored_vectors(identity(name), texts, cache, lambda missing: _batches(name, missing))


def _batches(name: str, texts: list[str]) -> Iterator[Batch]:
    model = load_model(name).to(fast_dtype())
    lengths = np.array([len(ids) for ids in model.tokenizer(texts, truncation=True)["input_ids"]])
    with tqdm(total=int(lengths.sum()), desc="embedding", unit="token", unit_scale=True) as bar:
        # Texts of one length need no padding.
        for length in np.unique(lengths):
            rows = np.flatnonzero(lengths == length)
            for part in np.array_split(rows, -(-len(rows) * length // _BATCH_TOKENS)):
                batch = [texts[row] for row in part]
                yield batch, model.encode(batch, batch_size=len(batch), normalize_embeddings=True)
                bar.update(len(batch) * length)
