"""Whether one English text follows from another, as the reader's base model judges it.

The base is published as safetensors, and its weights are on the machine already, so its graph is put together here.
"""

import threading
from collections.abc import Callable

import numpy as np
import onnx
import onnxruntime
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open
from tokenizers import Tokenizer

from app.dialogue.understanding.inputs import BASE_MODEL, WORD_EMBEDDINGS
from memory.kit.model_files import ModelFiles

MAX_TOKENS = 320
_WIDTH, _HEADS, _LAYERS, _BUCKETS, _FURTHEST = 384, 6, 12, 256, 511
_EPSILON = 1e-7
_START, _END = 1, 2
_ENTAILED = 1
Weights = NDArray[np.float32]


class Entailment:
    """Shared between threads. It is loaded when first needed, so that it costs nothing without a language model."""

    def __init__(self, files: ModelFiles) -> None:
        self._files = files
        self._lock = threading.Lock()
        self._network: _Network | None = None

    def load(self) -> "_Network":
        with self._lock:
            self._network = self._network or _Network(self._files)
            return self._network

    def chance(self, premise: str, claim: str) -> float:
        """Return the probability that the claim follows. It is 0 for texts too long to be read whole."""
        return self.load().chance(premise, claim)


class _Network:
    def __init__(self, files: ModelFiles) -> None:
        base, tokenizer = files.fetch(BASE_MODEL, ["model.safetensors", "tokenizer.json"])
        self._tokenizer = Tokenizer.from_file(str(tokenizer))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        # A text that holds the name of a special token must not get the token.
        self._tokenizer.encode_special_tokens = True
        stored = safe_open(base, "numpy")
        self._embeddings = stored.get_slice(WORD_EMBEDDINGS)  # type: ignore[no-untyped-call]
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        graph = _Graph(stored.get_tensor).model().SerializeToString()
        self._session = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])

    def chance(self, premise: str, claim: str) -> float:
        first, second = (
            self._tokenizer.encode(text.replace("’", "'"), add_special_tokens=False).ids for text in (premise, claim)
        )
        if len(ids := [_START, *first, _END, *second, _END]) > MAX_TOKENS:
            return 0.0
        embedded = np.concatenate([self._embeddings[token : token + 1] for token in ids])
        return float(self._session.run(None, {"embedded": embedded, "distance": _distances(len(ids))})[0][_ENTAILED])


def _distances(length: int) -> NDArray[np.int64]:
    """Return the row of the table of positions for each pair of tokens. Far ones share rows, on a log scale."""
    apart, near = np.subtract.outer(np.arange(length), np.arange(length)), _BUCKETS // 2
    far = np.ceil(np.log(np.maximum(abs(apart), near) / near) / np.log(_FURTHEST / near) * (near - 1)) + near
    rows = np.where(abs(apart) <= near, apart, far * np.sign(apart)).astype(np.int64) + _BUCKETS
    return np.repeat(rows[None], _HEADS, axis=0)


class _Graph:
    """DeBERTa-v3 with its classifier, for one text. Each method adds nodes, and returns the name of their result."""

    def __init__(self, weights: Callable[[str], Weights]) -> None:
        self._weights = weights
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []

    def model(self) -> onnx.ModelProto:
        table = self._constant(self._weights("deberta.encoder.rel_embeddings.weight"))
        positions = self._norm(table, "deberta.encoder.LayerNorm")
        states = self._norm("embedded", "deberta.embeddings.LayerNorm")
        for number in range(_LAYERS):
            states = self._layer(states, positions, f"deberta.encoder.layer.{number}")
        first = self._node("Gather", states, self._constant(np.array(0, np.int64)))
        pooled = self._node("Gelu", self._linear(first, "pooler.dense"))
        chances = self._node("Softmax", self._linear(pooled, "classifier"))
        given = [
            helper.make_tensor_value_info("embedded", TensorProto.FLOAT, ["tokens", _WIDTH]),
            helper.make_tensor_value_info("distance", TensorProto.INT64, [_HEADS, "tokens", "tokens"]),
        ]
        result = helper.make_tensor_value_info(chances, TensorProto.FLOAT, [3])
        graph = helper.make_graph(self._nodes, "entailment", given, [result], self._constants)
        return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 20)], ir_version=9)

    def _layer(self, states: str, positions: str, name: str) -> str:
        def by_head(rows: str, part: str, *, turned: bool = False) -> str:
            shape = self._constant(np.array([-1, _HEADS, _WIDTH // _HEADS], np.int64))
            split = self._node("Reshape", self._linear(rows, f"{name}.attention.self.{part}_proj"), shape)
            return self._node("Transpose", split, perm=[1, 2, 0] if turned else [1, 0, 2])

        def turn(square: str) -> str:
            return self._node("Transpose", square, perm=[0, 2, 1])

        query, key = by_head(states, "query"), by_head(states, "key")
        to_position = self._node("MatMul", query, by_head(positions, "key", turned=True))
        from_position = self._node("MatMul", key, by_head(positions, "query", turned=True))
        scores = self._node(
            "Sum",
            self._node("MatMul", query, turn(key)),
            self._node("GatherElements", to_position, "distance", axis=2),
            turn(self._node("GatherElements", from_position, turn("distance"), axis=2)),
        )
        scaled = self._node("Mul", scores, self._constant(np.array((3 * _WIDTH // _HEADS) ** -0.5, np.float32)))
        attended = self._node("MatMul", self._node("Softmax", scaled), by_head(states, "value"))
        width = self._constant(np.array([-1, _WIDTH], np.int64))
        joined = self._node("Reshape", self._node("Transpose", attended, perm=[1, 0, 2]), width)
        states = self._added(states, joined, f"{name}.attention.output")
        widened = self._node("Gelu", self._linear(states, f"{name}.intermediate.dense"))
        return self._added(states, widened, f"{name}.output")

    def _added(self, states: str, change: str, name: str) -> str:
        return self._norm(self._node("Add", states, self._linear(change, f"{name}.dense")), f"{name}.LayerNorm")

    def _linear(self, rows: str, name: str) -> str:
        product = self._node("MatMul", rows, self._constant(self._weights(f"{name}.weight").T))
        return self._node("Add", product, self._constant(self._weights(f"{name}.bias")))

    def _norm(self, rows: str, name: str) -> str:
        scale, shift = (self._constant(self._weights(f"{name}.{part}")) for part in ("weight", "bias"))
        return self._node("LayerNormalization", rows, scale, shift, epsilon=_EPSILON)

    def _constant(self, values: NDArray[np.generic]) -> str:
        self._constants.append(numpy_helper.from_array(values, name := f"constant{len(self._constants)}"))
        return name

    def _node(self, operation: str, *given: str, **attributes: float | list[int]) -> str:
        result = f"result{len(self._nodes)}"
        self._nodes.append(helper.make_node(operation, given, [result], None, None, None, None, **attributes))
        return result
