"""Runs the fine-tuned encoders. Their layers ship with the product, and the word embeddings are the base model's."""

import json
import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from pathlib import Path
from typing import TypeVar

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from app.dialogue.understanding.inputs import BASE_MODEL, WORD_EMBEDDINGS, Head, Inputs
from app.dialogue.understanding.tokeniser import Tokeniser
from memory.kit.model_files import ModelFiles

WEIGHTS = Path(__file__).with_name("reader.onnx")
PROCEDURE_WEIGHTS = Path(__file__).with_name("procedure_reader.onnx")
_MOST_CORES = 4

Runs = dict[tuple[onnxruntime.InferenceSession, tuple[int, ...]], NDArray[np.float32]]
"""The encoders' outputs by their inputs."""
_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


class Encoder:
    """Loaded once and shared between threads."""

    def __init__(self, files: ModelFiles) -> None:
        base, tokenizer = files.fetch(BASE_MODEL, ["model.safetensors", "tokenizer.json"])
        self.files = files
        self.inputs = Inputs(Tokeniser(tokenizer))
        self._embeddings = _mapped(base, WORD_EMBEDDINGS)
        self._session, self._procedures = _load(WEIGHTS), _load(PROCEDURE_WEIGHTS)
        self.labels: list[str] = json.loads(self._session.get_modelmeta().custom_metadata_map["labels"])
        self._runs: ContextVar[Runs | None] = ContextVar("runs", default=None)
        self._threads = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_CORES), thread_name_prefix="encoder")

    @contextmanager
    def in_haste(self, runs: Runs) -> Iterator[None]:
        """For a caller who waits in silence. Within this no input is run twice, and `each` takes several cores."""
        token = self._runs.set(runs)
        try:
            yield
        finally:
            self._runs.reset(token)

    @property
    def is_in_haste(self) -> bool:
        return self._runs.get() is not None

    def each(self, work: Callable[[_Item], _Result], items: Iterable[_Item]) -> list[_Result]:
        """`work` runs an encoder, and uses no transaction."""
        if not self.is_in_haste:
            return [work(item) for item in items]
        begun = [self._threads.submit(copy_context().run, work, item) for item in items]
        return [one.result() for one in begun]

    def logits(self, ids: list[int]) -> NDArray[np.float32]:
        """Return a row for each token, with the columns of `Head`."""
        return self._run(self._session, ids)

    def procedure_logits(self, ids: list[int]) -> NDArray[np.float32]:
        """Return a row for each token, with the columns of `ProcedureHead`."""
        return self._run(self._procedures, ids)

    def same_step(self, advice: str, done: str) -> float:
        """Return the log odds that what the customer did, or says is so already, is this piece of advice."""
        return float(self.logits(self.inputs.steps(advice, done))[0, Head.SAME_STEP])

    def answers(self, earlier: str, question: str, title: str, sentence: str) -> float:
        """Return the log odds that a sentence of an article answers a question."""
        return float(self.logits(self.inputs.answer(earlier, question, title, sentence))[0, Head.ANSWERS])

    def _run(self, session: onnxruntime.InferenceSession, ids: list[int]) -> NDArray[np.float32]:
        if (runs := self._runs.get()) is None:
            return self._forward(session, ids)
        if (key := (session, tuple(ids))) not in runs:
            runs[key] = self._forward(session, ids)
        return runs[key]

    def _forward(self, session: onnxruntime.InferenceSession, ids: list[int]) -> NDArray[np.float32]:
        rows: NDArray[np.float32] = session.run(None, {"embedded": self._embeddings[ids][None]})[0][0]
        return rows


def _mapped(file: Path, name: str) -> NDArray[np.float32]:
    """Of the 200 MB only the rows that are used take memory. The library's own slices are slow to take one by one."""
    with file.open("rb") as opened:
        tensor = json.loads(opened.read(int.from_bytes(opened.read(8), "little")))[name]
        start = opened.tell() + tensor["data_offsets"][0]
    return np.asarray(np.memmap(file, np.float32, "r", start, tuple(tensor["shape"])))


def _load(weights: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    # Conversations run side by side, so each takes one core.
    options.intra_op_num_threads = 1
    if "AVX512_ICL" not in np.show_config(mode="dicts")["SIMD Extensions"].get("found", ()):
        # The quickest eight-bit product overflows on x86 without VNNI. This one gives the same results, more slowly.
        options.add_session_config_entry("session.x64quantprecision", "1")
    return onnxruntime.InferenceSession(str(weights), options, providers=["CPUExecutionProvider"])
