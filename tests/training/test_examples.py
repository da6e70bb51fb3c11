"""What prepares the examples, which needs no PyTorch."""

import random

import pytest

from app.dialogue.understanding.inputs import PROMPT_KINDS, Head, Prompt
from training import examples, slips
from training.augmentation import Augmenter
from training.samples import tagged

MOVE = "@ confirm: Is Monday right?\nno: No, | correct: please make it [the ninth of June] instead"


@pytest.fixture(scope="module")
def messages():
    return list(examples.messages())


@pytest.fixture
def parse(tmp_path, monkeypatch):
    def parse(text):
        (tmp_path / "messages").mkdir(exist_ok=True)
        (tmp_path / "messages/new.txt").write_text(text)
        monkeypatch.setattr(examples, "FOLDER", tmp_path)
        [message] = examples.messages()
        return message

    return parse


def test_every_example_has_a_known_context_and_words_in_each_part(messages):
    assert {one.prompt.kind for one in messages} == {*PROMPT_KINDS}
    assert [one for one in messages if not all(part.words for part in one.parts)] == []


def test_each_token_is_taught_the_label_and_the_span_of_its_word(models, parse):
    sample = tagged(models.encoder.inputs, parse(MOVE), ["correct", "no"])

    spans = [Head(Head.OUTSIDE_SPAN + span) for span in sample.spans]
    assert len(sample.ids) == sample.first + len(sample.labels) + 1
    assert sample.labels == [1, 1, *[0] * 8]
    assert sample.starts == [True, True, True, *[False] * 7]
    assert spans == [*[Head.OUTSIDE_SPAN] * 5, Head.STARTS_SPAN, *[Head.INSIDE_SPAN] * 3, Head.OUTSIDE_SPAN]


def test_a_varied_answer_keeps_its_question_its_labels_and_its_spans(messages, parse):
    augmenter, answer = Augmenter(messages, random.Random(0)), parse(MOVE)

    varied = [augmenter.varied(answer) for _ in range(50)]

    assert len({one.text for one in varied}) > 3
    assert {one.prompt for one in varied} == {Prompt("confirm", "Is Monday right?")}
    assert {tuple((part.label, part.spans) for part in one.parts[:2]) for one in varied} == {
        tuple((part.label, part.spans) for part in answer.parts)
    }


def test_an_unfamiliar_copy_is_never_cut_down_to_a_lone_word(messages, parse):
    augmenter, long, short = Augmenter(messages, random.Random(0)), parse(MOVE), parse("@ open\nok: all right then")

    assert {len(augmenter.unfamiliar(long).text.split()) for _ in range(50)} == {6, 7, 8, 9}
    assert {len(augmenter.unfamiliar(short).text.split()) for _ in range(50)} == {3}


def test_misheard_words_take_the_labels_of_the_words_that_were_said(parse):
    heard = slips.relabelled(parse(MOVE), "No. Please may kit the ninth of Joon instead.")

    assert slips.written(heard).splitlines()[1] == "no: No. | correct: Please may kit [the ninth of Joon] instead."
    assert parse(slips.written(heard)) == heard


@pytest.mark.parametrize(
    "heard",
    ["No. Please make it the ninth of June instead.", "Now please make it the ninth of June instead", "No, police."],
    ids=["no slip", "the no is lost", "the meaning is lost"],
)
def test_what_was_heard_is_no_example_unless_it_slipped_and_means_the_same(parse, heard):
    assert slips.relabelled(parse(MOVE), heard) is None
