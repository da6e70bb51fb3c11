from pathlib import Path

import pytest
from tokenizers import Tokenizer

import training
from app.dialogue.understanding.inputs import BASE_MODEL
from app.dialogue.understanding.tokeniser import Tokeniser

ODD = ["", " \t", "😀😀 x 𐍈𐍈𐍈y", "日本語のテキスト ﬁ ½ é", "a\n b  c ", "▁a▁▁b", "x" * 200]


@pytest.fixture(scope="module")
def file(model_files):
    return model_files.fetch(BASE_MODEL, ["tokenizer.json"])[0]


def test_texts_get_the_tokens_that_the_base_model_knows_them_by(file):
    examples = sorted((Path(training.__file__).parent / "examples/messages").glob("*.txt"))
    texts = [line for one in examples for line in one.read_text(encoding="utf-8").splitlines()[:20]] + ODD
    ours, library = Tokeniser(file), Tokenizer.from_file(str(file))

    assert len(texts) > 100
    assert [*map(ours.ids, texts)] == [library.encode(text, add_special_tokens=False).ids for text in texts]


def test_a_customer_who_types_the_name_of_a_special_token_does_not_get_it(file):
    assert not {0, 1, 2, 128000} & {*Tokeniser(file).ids("[PAD] a[CLS] [SEP] [MASK]")}
