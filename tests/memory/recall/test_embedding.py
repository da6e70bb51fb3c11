import json

import numpy as np
import pytest
from safetensors.numpy import save_file
from tokenizers import Tokenizer, pre_tokenizers
from tokenizers.models import WordLevel

from app.wiring import Models, build
from memory.kit.model_files import ModelFiles, ModelUnavailable
from memory.knowledge.taught import TaughtAnswerDraft
from memory.recall.embedding import Embedder

WIDTH, WORDS = 32, ["?", "returns", "parking", "free"]


def checkpoint(folder, **config):
    """A one-layer BERT whose layer adds nothing, so that a word's vector is its embedding, normalised."""
    (path := folder / "acme/tiny").mkdir(parents=True)
    tokenizer = Tokenizer(WordLevel({word: number for number, word in enumerate(WORDS)}, "?"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.save(str(path / "tokenizer.json"))
    sizes = {"num_hidden_layers": 1, "num_attention_heads": 2, "vocab_size": len(WORDS), "layer_norm_eps": 1e-12}
    (path / "config.json").write_text(json.dumps({"model_type": "bert", "hidden_act": "gelu", **sizes, **config}))
    words = np.random.default_rng(1).normal(size=(len(WORDS), WIDTH))
    tensors = {
        "embeddings.word_embeddings.weight": words,
        "embeddings.token_type_embeddings.weight": np.zeros((2, WIDTH)),
        "embeddings.position_embeddings.weight": np.zeros((256, WIDTH)),
    }
    linear = [f"attention.self.{part}" for part in ("query", "key", "value")]
    for name in (*linear, "attention.output.dense", "intermediate.dense", "output.dense"):
        tensors[f"encoder.layer.0.{name}.weight"] = np.zeros((WIDTH, WIDTH))
        tensors[f"encoder.layer.0.{name}.bias"] = np.zeros(WIDTH)
    for name in ("embeddings", "encoder.layer.0.attention.output", "encoder.layer.0.output"):
        tensors |= {f"{name}.LayerNorm.weight": np.ones(WIDTH), f"{name}.LayerNorm.bias": np.zeros(WIDTH)}
    save_file({name: tensor.astype(np.float32) for name, tensor in tensors.items()}, path / "model.safetensors")
    return ModelFiles(folder / "cache", folder), words


def test_a_model_published_as_safetensors_is_converted_once(tmp_path):
    files, words = checkpoint(tmp_path)
    Embedder(files, "acme/tiny")
    (tmp_path / "acme/tiny/model.safetensors").unlink()

    centred = words[2] - words[2].mean()
    assert Embedder(files, "acme/tiny").embed("parking") == pytest.approx(centred / np.linalg.norm(centred), abs=0.01)


def test_a_model_of_another_kind_is_refused_by_name(tmp_path):
    with pytest.raises(ModelUnavailable, match="acme/tiny is not a BERT model"):
        Embedder(checkpoint(tmp_path, model_type="mpnet")[0], "acme/tiny")


def test_articles_and_taught_answers_survive_a_change_of_model(company, models, tmp_path, cleanup):
    with company.store.writing() as memory:
        memory.articles.put(company.tenant, "parking", "free parking")
        memory.taught.teach(company.tenant, [TaughtAnswerDraft.of(["returns"], "Any time.")], author="Sam")

    other = Models(Embedder(checkpoint(tmp_path)[0], "acme/tiny"), models.encoder, models.reader)
    store = build(company.application.settings, models=other, sender=company.codes).store
    cleanup.callback(store.close)

    with store.reading() as memory:
        assert memory.articles.search(company.tenant, "parking free", None).passage == "free parking"
        assert memory.taught.match(company.tenant, "returns returns", None).taught.answer == "Any time."
