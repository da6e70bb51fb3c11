"""Converts a published Whisper checkpoint to CTranslate2's format, which its own converter needs PyTorch for."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from memory.kit.model_files import ModelFiles, ModelUnavailable

_SOURCES = ("config.json", "generation_config.json", "tokenizer.json", "model.safetensors")


def converted(files: ModelFiles, model: str) -> Path:
    """Return a folder that holds the model's int8 weights and its tokenizer, making it on first use."""
    return files.derived("whisper", model, lambda into: _convert(model, files.fetch(model, _SOURCES), into))


def _convert(model: str, sources: list[Path], into: Path) -> None:
    config, generation = (json.loads(path.read_bytes()) for path in sources[:2])
    if config.get("model_type") != "whisper" or "lang_to_id" not in generation:
        raise ModelUnavailable(f"{model} is not a multilingual Whisper model. Name one such as openai/whisper-base.")
    tokenizer = Tokenizer.from_file(str(sources[2]))
    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    _Weights(sources[3]).fill(spec)
    # One token is empty, and by that CTranslate2 knows a multilingual model.
    tokens = map(tokenizer.id_to_token, range(config["vocab_size"]))
    spec.register_vocabulary([f"<|unused {i}|>" if token is None else token for i, token in enumerate(tokens)])
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.lang_ids = sorted(generation["lang_to_id"].values())
    spec.config.alignment_heads = generation.get("alignment_heads", [])
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(into))
    tokenizer.save(str(into / "tokenizer.json"))


class _Weights:
    def __init__(self, path: Path) -> None:
        self._tensors = {name.removeprefix("model."): t.astype(np.float32) for name, t in load_file(path).items()}

    def fill(self, spec: Any) -> None:
        self._linear(spec.encoder.conv1, "encoder.conv1")
        self._linear(spec.encoder.conv2, "encoder.conv2")
        spec.decoder.embeddings.weight = spec.decoder.projection.weight = self._tensors["decoder.embed_tokens.weight"]
        for side, stack in (("encoder", spec.encoder), ("decoder", spec.decoder)):
            stack.position_encodings.encodings = self._tensors[f"{side}.embed_positions.weight"]
            self._norm(stack.layer_norm, f"{side}.layer_norm")
            for number, layer in enumerate(stack.layer):
                at = f"{side}.layers.{number}"
                self._attention(layer.self_attention, f"{at}.self_attn", fused=("qkv",))
                if side == "decoder":
                    self._attention(layer.attention, f"{at}.encoder_attn", fused=("q", "kv"))
                self._linear(layer.ffn.linear_0, f"{at}.fc1")
                self._linear(layer.ffn.linear_1, f"{at}.fc2")
                self._norm(layer.ffn.layer_norm, f"{at}.final_layer_norm")

    def _attention(self, spec: Any, name: str, fused: tuple[str, ...]) -> None:
        for linear, parts in zip(spec.linear, (*fused, ["out"]), strict=True):
            self._linear(linear, *(f"{name}.{part}_proj" for part in parts))
        self._norm(spec.layer_norm, f"{name}_layer_norm")

    def _linear(self, spec: Any, *names: str) -> None:
        weights = [self._tensors[f"{name}.weight"] for name in names]
        # Whisper's key projections have no bias.
        biases = [
            self._tensors.get(f"{name}.bias", np.zeros(len(weight), np.float32))
            for name, weight in zip(names, weights, strict=True)
        ]
        spec.weight, spec.bias = np.concatenate(weights), np.concatenate(biases)

    def _norm(self, spec: Any, name: str) -> None:
        spec.gamma, spec.beta = self._tensors[f"{name}.weight"], self._tensors[f"{name}.bias"]
