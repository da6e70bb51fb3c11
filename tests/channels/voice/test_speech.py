import sys

import numpy as np
import pytest

from channels.voice import load_speech
from channels.voice.speech.whisper_weights import converted
from memory.conversations.events import Expecting
from memory.kit.errors import Refused
from memory.kit.model_files import ModelFiles

_RANDOM = np.random.default_rng(7)
_SECOND = np.arange(8000)
NOISES = {
    "silence": np.zeros(8000),
    "hiss": _RANDOM.normal(0, 2000, 8000),
    "a key's tone": 5000 * (np.sin(_SECOND * 0.55) + np.sin(_SECOND * 0.95)),
    "a knock": _RANDOM.normal(0, 8000, 8000) * np.exp(-_SECOND / 400),
}


@pytest.mark.parametrize("expecting", [Expecting.YES_NO, Expecting.CODE])
@pytest.mark.parametrize("noise", NOISES)
async def test_a_noise_is_never_taken_for_the_answer_that_is_awaited(speech, noise, expecting):
    heard = await speech.recogniser.transcribe(NOISES[noise].astype(np.int16).tobytes(), 8000, expecting)

    assert heard.text == ""


async def test_a_caller_who_does_not_answer_the_question_is_heard_as_they_spoke(speech):
    audio = await speech.synthesiser.synthesise("I would like to speak to a person.", 8000)

    assert "speak to a person" in (await speech.recogniser.transcribe(audio, 8000, Expecting.CODE)).text


def test_a_conversion_that_fails_leaves_nothing_for_the_next_start_to_trip_over(tmp_path):
    model = tmp_path / "models/acme/other"
    model.mkdir(parents=True)
    for name in ("config.json", "generation_config.json", "tokenizer.json", "model.safetensors"):
        (model / name).write_text("{}")

    with pytest.raises(Refused, match="not a multilingual Whisper model"):
        converted(ModelFiles(tmp_path / "cache", tmp_path / "models"), "acme/other")

    assert not list((tmp_path / "cache").glob("*/*"))


def test_a_first_start_converts_the_model_and_a_second_needs_no_source(model_files, tmp_path):
    folder = converted(ModelFiles(tmp_path, model_files.folder), "openai/whisper-base")

    assert (folder / "model.bin").is_file()
    assert converted(ModelFiles(tmp_path, tmp_path / "empty"), "openai/whisper-base") == folder


def test_an_operator_who_misnames_the_voice_is_shown_a_name(model_files):
    with pytest.raises(Refused, match="en_US-ljspeech-medium"):
        load_speech(model_files, "openai/whisper-base", "../alice")


def test_an_operator_who_left_piper_out_is_told_what_to_do(model_files, monkeypatch):
    monkeypatch.setitem(sys.modules, "piper", None)
    monkeypatch.delitem(sys.modules, "channels.voice.speech.piper", raising=False)

    with pytest.raises(Refused, match="TELLONCE_VOICE=false"):
        load_speech(model_files, "openai/whisper-base", "en_US-ljspeech-medium")
