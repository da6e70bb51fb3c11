"""Sentence embeddings on the CPU."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Encoding, Tokenizer

from memory.kit.model_files import ModelFiles

Vectors = NDArray[np.float32]
EmbeddingCache = dict[tuple[int, ...], Vectors]
"""Embeddings by the tokens of their texts."""

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
MAX_TOKENS = 256
# These publish quantised ONNX. Going by the name spares a start without network a question to the hub.
_ONNX_PUBLISHERS = ("Xenova/", "onnx-community/")


class Embedder:
    """Loaded once and shared between threads."""

    def __init__(self, files: ModelFiles, model: str = DEFAULT_MODEL) -> None:
        self.model = model
        self._made: ContextVar[EmbeddingCache | None] = ContextVar("made", default=None)
        self._tokenizer = Tokenizer.from_file(str(files.fetch(model, ["tokenizer.json"])[0]))
        self._tokenizer.enable_truncation(MAX_TOKENS)
        self._tokenizer.no_padding()
        self._encode: Callable[[Encoding], Vectors]
        if model.startswith(_ONNX_PUBLISHERS):
            self._encode = _Onnx(files, model)
        else:
            # Importing CTranslate2 would slow every command down, and the default model does not need it.
            from memory.recall.bert import Bert

            self._encode = Bert(files, model)

    @cached_property
    def width(self) -> int:
        return len(self.embed("any"))

    def embed(self, text: str) -> Vectors:
        """Return a unit vector, so that a dot product is a cosine."""
        tokens, made = self._tokenizer.encode(text), self._made.get()
        if (vector := (made or {}).get(key := tuple(tokens.ids))) is None:
            mean: Vectors = self._encode(tokens).mean(axis=0)
            vector = mean / np.float32(np.linalg.norm(mean))
            if made is not None:
                made[key] = vector
        return vector

    @contextmanager
    def once_each(self, made: EmbeddingCache | None = None) -> Iterator[None]:
        """Within this, the thread embeds no text twice. Nothing is kept after it, so an erasure misses nothing.

        Work in several stages passes the same `made` to each.
        """
        token = self._made.set({} if made is None else made)
        try:
            yield
        finally:
            self._made.reset(token)

    def at_hand(self, text: str) -> Vectors | None:
        return made.get(tuple(self._tokenizer.encode(text).ids)) if (made := self._made.get()) else None

    def embed_all(self, texts: Sequence[str]) -> Vectors:
        # One at a time: quantisation ranges are taken per batch, so a batch would let one text shift another.
        return np.stack([self.embed(text) for text in texts])


class _Onnx:
    def __init__(self, files: ModelFiles, model: str) -> None:
        [weights] = files.fetch(model, ["onnx/model_quantized.onnx"])
        options = onnxruntime.SessionOptions()
        # Conversations run side by side, so each takes one core.
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(str(weights), options, providers=["CPUExecutionProvider"])
        self._inputs = {given.name for given in self._session.get_inputs()}

    def __call__(self, text: Encoding) -> Vectors:
        ids = np.array([text.ids], dtype=np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        tokens: Vectors = self._session.run(None, {name: feed[name] for name in self._inputs})[0][0]
        return tokens
