"""Sentence vectors from a stock sentence-transformers model, kept so that none is made twice."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np
import torch
import xxhash
from numpy.typing import NDArray
from sentence_transformers import SentenceTransformer
from tqdm import tqdm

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
    """Unit vectors for `texts`. Each batch is stored as it is made, so a run resumes."""
    cache.mkdir(parents=True, exist_ok=True)
    path = cache / f"vectors-{xxhash.xxh3_64_hexdigest(identity(name).encode())}.sqlite"
    with closing(sqlite3.connect(path)) as store:
        store.execute("CREATE TABLE IF NOT EXISTS vectors (text TEXT UNIQUE, vector BLOB)")
        stored = {text for (text,) in store.execute("SELECT text FROM vectors")}
        if missing := sorted(set(texts) - stored):
            _fill(store, load_model(name).to(fast_dtype()), missing)
        vectors = dict(store.execute("SELECT text, vector FROM vectors"))
    joined = np.frombuffer(b"".join(vectors[text] for text in texts), np.float16)
    return joined.reshape(len(texts), -1).astype(np.float32)


def _fill(store: sqlite3.Connection, model: Any, texts: list[str]) -> None:
    lengths = np.array([len(ids) for ids in model.tokenizer(texts, truncation=True)["input_ids"]])
    with tqdm(total=int(lengths.sum()), desc="embedding", unit="token", unit_scale=True) as bar:
        # Texts of one length need no padding.
        for length in np.unique(lengths):
            rows = np.flatnonzero(lengths == length)
            for part in np.array_split(rows, -(-len(rows) * length // _BATCH_TOKENS)):
                batch = [texts[row] for row in part]
                vectors = model.encode(batch, batch_size=len(batch), normalize_embeddings=True)
                blobs = (vector.astype(np.float16).tobytes() for vector in vectors)
                with store:
                    store.executemany(
                        "INSERT INTO vectors VALUES (?, ?)", zip(batch, blobs, strict=True)
                    )
                bar.update(len(batch) * length)
