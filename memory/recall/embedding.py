"""Sentence embeddings on the CPU."""

from collections.abc import Sequence

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from memory.model_files import ModelFiles

Vectors = NDArray[np.float32]

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
MAX_TOKENS = 256


class Embedder:
    """Loaded once and shared between threads."""

    def __init__(self, files: ModelFiles, model: str = DEFAULT_MODEL) -> None:
        weights, tokenizer = files.fetch(model, ["onnx/model_quantized.onnx", "tokenizer.json"])
        self.model = model
        self._tokenizer = Tokenizer.from_file(str(tokenizer))
        self._tokenizer.enable_truncation(MAX_TOKENS)
        self._tokenizer.no_padding()
        options = onnxruntime.SessionOptions()
        # Conversations run side by side, so each takes one core.
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(str(weights), options, providers=["CPUExecutionProvider"])
        self._inputs = {given.name for given in self._session.get_inputs()}

    def embed(self, text: str) -> Vectors:
        """Return a unit vector, so that a dot product is a cosine."""
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        tokens = self._session.run(None, {name: feed[name] for name in self._inputs})[0][0]
        mean: Vectors = tokens.mean(axis=0)
        return mean / np.float32(np.linalg.norm(mean))

    def embed_all(self, texts: Sequence[str]) -> Vectors:
        # One at a time: quantisation ranges are taken per batch, so a batch would let one text shift another.
        return np.stack([self.embed(text) for text in texts])
