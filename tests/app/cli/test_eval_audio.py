import json

import pytest

from app.evaluation import suite
from app.evaluation.cases import CaseFile
from app.evaluation.speaking import Heard
from app.settings import Settings
from memory.config.yaml_reading import parse_yaml
from memory.conversations.events import Hearing

CASES = """
customers:
  ivy: {name: Ivy Marsh, phone: "+12025550119"}
cases:
  - name: by phone
    conversations:
      - {customer: ivy, channel: chat, turns: ["Please call me Ives"]}
      - customer: ivy
        channel: phone
        turns: ["my dishwasher shows error twenty four and it doesnt drain"]
        then: {open_issues: 1, heard: ["24"], facts: {preferred_name: Ives}}
"""


@pytest.fixture
def evaluate(tmp_path, tellonce):
    def run(text, *options):
        (tmp_path / "cases.yaml").write_text(text, encoding="utf-8")
        return tellonce("eval", tmp_path / "cases.yaml", *options)

    return run


class Garbling:
    """Is heard as the next of its lists of turns."""

    def __init__(self, name, *hearings):
        self.name, self._hearings, self.said = name, list(hearings), []

    async def say(self, text, expecting, names, *, slowly, is_consent):
        self.said.append((text.split()[0], slowly))
        heard = self._hearings.pop(0) if text.startswith("my") else [text]
        return [Heard(words, Hearing(0.9, place > 0)) for place, words in enumerate(heard)]


def test_only_a_calls_turns_are_spoken_and_the_caller_confirms_the_number_that_is_read_back(evaluate):
    status, out, _ = evaluate(CASES, "--voice", Settings().speech_voice, "--json")

    (case,) = json.loads(out)["cases"]
    chat, call = ([m for m in one["messages"] if m["from"] == "customer"] for one in case["conversations"])
    assert (status, case["voice"]) == (0, Settings().speech_voice)
    assert "spoken" not in chat[0]
    assert "twenty four" in call[0]["spoken"] and "24" in call[0]["text"]
    assert call[-1]["spoken"].startswith("Yes")


def test_a_yes_to_an_erasure_is_waited_out_as_on_a_real_call(evaluate):
    turns = '["Please forget everything about me.", "Yes. No, sorry, keep it."]'
    cases = CASES[: CASES.rindex("turns:")] + f"turns: {turns}\n        then: {{facts: {{preferred_name: Ives}}}}\n"

    status, out, _ = evaluate(cases, "--voice", Settings().speech_voice, "--json")

    said = json.loads(out)["cases"][0]["conversations"][1]["messages"]
    assert status == 0 and "deleted nothing" in said[-1]["text"]


async def test_each_voice_plays_the_case_and_says_again_what_was_missed_or_misheard(models):
    right, wrong = "My dishwasher shows error 24 and it doesn't drain.", "My dishwasher shows error 34."
    voices = [
        Garbling("missed", [], [right]),
        Garbling("misheard", [wrong], [right]),
        Garbling("cut off", ["My dishwasher shows error 24.", "And it doesn't drain."]),
        Garbling("never heard", [wrong], [wrong]),
    ]
    cases = suite.among([parse_yaml(CASES, CaseFile, "cases")], [])

    results = [one async for one in suite.run(cases, Settings(), models, keep=None, memory=True, voices=voices)]

    assert {one.voice: one.passed for one in results} == {voice.name: voice.name != "never heard" for voice in voices}
    assert voices[1].said == [("my", False), ("No,", False), ("my", True), ("Yes,", True)]


@pytest.mark.parametrize(
    ("text", "options", "error"),
    [
        (CASES.replace("channel: phone", "channel: chat"), ["--audio"], "No case has a call"),
        (CASES, ["--voice", "nobody"], "not the name of a Piper voice"),
    ],
    ids=["no call", "no such voice"],
)
def test_what_cannot_be_spoken_is_refused(evaluate, text, options, error):
    status, _, errors = evaluate(text, *options)

    assert status == 2 and error in errors
