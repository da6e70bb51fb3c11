"""Runs a BERT checkpoint that is published as safetensors only, through CTranslate2 and without PyTorch."""

import json
from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np
from ctranslate2.specs import Activation, TransformerEncoderModelSpec, TransformerEncoderSpec
from ctranslate2.specs.common_spec import EmbeddingsMerge
from numpy.typing import NDArray
from safetensors.numpy import load_file
from tokenizers import Encoding

from memory.kit.model_files import ModelFiles, ModelUnavailable


class Bert:
    """Loaded once and shared between threads."""

    def __init__(self, files: ModelFiles, model: str) -> None:
        folder = files.derived("bert-int8", model, lambda into: _convert(files, model, into))
        self._encoder = ctranslate2.Encoder(str(folder), inter_threads=2, intra_threads=1)

    def __call__(self, text: Encoding) -> NDArray[np.float32]:
        """Return one vector for each token."""
        return np.array(self._encoder.forward_batch([text.ids], token_type_ids=[text.type_ids]).last_hidden_state)[0]  # type: ignore[no-any-return]


def _convert(files: ModelFiles, model: str, into: Path) -> None:
    config_file, weights = files.fetch(model, ["config.json", "model.safetensors"])
    config = json.loads(config_file.read_bytes())
    if config.get("model_type") != "bert" or config.get("hidden_act") != "gelu":
        raise ModelUnavailable(
            f"{model} is not a BERT model. Name one like sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2."
        )
    spec = _spec(config, {name.removeprefix("bert."): tensor for name, tensor in load_file(weights).items()})
    spec.save(str(into))


def _spec(config: dict[str, Any], tensors: dict[str, NDArray[np.float32]]) -> Any:
    def linear(spec: Any, *names: str) -> None:
        spec.weight, spec.bias = (
            np.concatenate([tensors[f"{n}.{part}"] for n in names]) for part in ("weight", "bias")
        )

    def norm(spec: Any, name: str) -> None:
        spec.gamma, spec.beta = tensors[f"{name}.LayerNorm.weight"], tensors[f"{name}.LayerNorm.bias"]

    encoder = TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=Activation.GELU,
        layernorm_embedding=True,
        num_source_embeddings=2,
        embeddings_merge=EmbeddingsMerge.ADD,
    )
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = tensors["embeddings.word_embeddings.weight"]
    encoder.embeddings[1].weight = tensors["embeddings.token_type_embeddings.weight"]
    encoder.position_encodings.encodings = tensors["embeddings.position_embeddings.weight"]
    norm(encoder.layernorm_embedding, "embeddings")
    for number, layer in enumerate(encoder.layer):
        at = f"encoder.layer.{number}"
        linear(layer.self_attention.linear[0], *(f"{at}.attention.self.{part}" for part in ("query", "key", "value")))
        linear(layer.self_attention.linear[1], f"{at}.attention.output.dense")
        norm(layer.self_attention.layer_norm, f"{at}.attention.output")
        linear(layer.ffn.linear_0, f"{at}.intermediate.dense")
        linear(layer.ffn.linear_1, f"{at}.output.dense")
        norm(layer.ffn.layer_norm, f"{at}.output")
    spec = TransformerEncoderModelSpec(encoder)
    # Tokens are passed by number, so their names only have to differ.
    spec.register_vocabulary([str(number) for number in range(config["vocab_size"])])
    spec.config.unk_token, spec.config.layer_norm_epsilon = "0", config["layer_norm_eps"]
    spec.validate()
    spec.optimize(quantization="int8")
    return spec
