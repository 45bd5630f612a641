"""The sentence encoder, run through ONNX Runtime."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from revdict.best.weights import matrices
from revdict.bundle import Array

MODEL = "model.onnx"
TOKENIZER = "tokenizer.json"
MAX_TOKENS = 128

_BATCH_TOKENS = 512


class Encoder:
    def __init__(self, folder: Path, threads: int = 0) -> None:
        """`threads` share the work of each text; with 0, there is one for each core."""
        # Imported here, since patterns and look-ups should not pay for them.
        import onnxruntime
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        # "<mask>" in a user's text is text.
        self._tokenizer.encode_special_tokens = True
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 3
        options.intra_op_num_threads = threads
        # The graph is already as it should run.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.add_session_config_entry("session.prepack.enable_parallel", "1")
        widened = matrices(folder)
        values = list(map(onnxruntime.OrtValue.ortvalue_from_numpy, widened.values()))
        options.add_external_initializers(list(widened), values)
        self._session = onnxruntime.InferenceSession(
            folder / MODEL, options, providers=["CPUExecutionProvider"]
        )
        self._last: tuple[list[str], tuple[Array, Array]] | None = None
        self._expected: dict[str, tuple[Array, Array]] = {}

    def queries(self, texts: Sequence[str]) -> tuple[Array, Array]:
        """Each description's unit vector, and the log-probability of each of `grammar.SHAPES`."""
        # A comparison asks for one text several times running, and so does a change of filter.
        last = self._last
        if not last or last[0] != list(texts):
            ready = [found for text in texts if (found := self._expected.get(text))]
            if texts and len(ready) == len(texts):
                return np.array([x for x, _ in ready]), np.array([x for _, x in ready])
            self._last = last = list(texts), self._encode(texts, is_query=True)
        return last[1]

    def expect(self, texts: Sequence[str]) -> None:
        """Encode together, and keep until `forget`, what `queries` will be asked bit by bit."""
        distinct = list(dict.fromkeys(texts))
        vectors, shapes = self._encode(distinct, is_query=True)
        self._expected.update(zip(distinct, zip(vectors, shapes, strict=True), strict=True))

    def forget(self, texts: Sequence[str]) -> None:
        for text in texts:
            self._expected.pop(text, None)

    def entries(self, texts: Sequence[str]) -> Array:
        """Unit vectors in the space of the stored entries, for texts made by `text.entry_text`."""
        return self._encode(texts, is_query=False)[0]

    def _encode(self, texts: Sequence[str], is_query: bool) -> tuple[Array, Array]:
        # The graph has no attention mask, so only pieces of one length can share a batch.
        by_length = defaultdict(list)
        for row, text in enumerate(texts):
            start, *body, end = self._tokenizer.encode(text).ids
            count = max(-(-len(body) // (MAX_TOKENS - 2)), 1)
            for number in range(count):
                piece = body[len(body) * number // count : len(body) * (number + 1) // count]
                by_length[len(piece) + 2].append((row, 1 / count, [start, *piece, end]))

        widths = (output.shape[1] for output in self._session.get_outputs())
        vectors, shapes = (np.zeros((len(texts), width), np.float32) for width in widths)
        for length, pieces in by_length.items():
            size = _BATCH_TOKENS // length
            for first in range(0, len(pieces), size):
                rows, shares, ids = zip(*pieces[first : first + size], strict=True)
                inputs = {
                    "ids": np.array(ids, np.int64),
                    "is_query": np.array(is_query, np.float32),
                }
                for row, share, vector, shape in zip(
                    rows, shares, *self._session.run(None, inputs), strict=True
                ):
                    vectors[row] += vector
                    shapes[row] += share * shape
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True), shapes
