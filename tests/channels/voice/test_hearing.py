import asyncio
import audioop

import pytest
from pipecat.audio.dtmf.types import KeypadEntry
from pipecat.frames.frames import InputDTMFFrame

from app.dialogue.spoken.mumbles import SURE_OF_AN_ANSWER
from channels.voice.pipeline.dtmf import DtmfProcessor
from channels.voice.pipeline.frames import TurnEnded
from channels.voice.speech.whisper_prompts import guide_for
from channels.voice.transcripts import as_typed
from memory.conversations.events import Expecting


@pytest.mark.parametrize(
    ("said", "expecting", "typed"),
    [
        ("The code is nine nine two, two two eight.", Expecting.CODE, "992228"),
        ("Now I live in Leeds.", Expecting.YES_NO, "now i live"),
        ("The kettle.", Expecting.DIGITS, "kettle"),
    ],
)
async def test_what_is_expected_guides_the_recogniser_without_overruling_it(speech, said, expecting, typed):
    heard = await speech.recogniser.transcribe(await speech.synthesiser.synthesise(said, 8000), 8000, expecting)

    assert typed in as_typed(heard.text, expecting).lower()
    assert 0 < heard.confidence <= 1


@pytest.mark.parametrize(
    ("expecting", "keys", "entry"),
    [
        (Expecting.CALL_IN_CODE, "73918264", "73918264"),
        (Expecting.DATE, "0402#", "0402"),
        (Expecting.DIGITS, "19*0211#", "0211"),
        (Expecting.DIGITS, "0", "0"),
    ],
)
async def test_an_entry_ends_as_the_awaited_answer_does(expecting, keys, entry):
    entries = asyncio.Queue()

    class Pressed(DtmfProcessor):
        async def push_frame(self, frame, direction=None):
            if isinstance(frame, TurnEnded) and frame.text:
                entries.put_nowait(frame.text)

    keypad = Pressed(lambda: expecting, lambda: 0 if keys == "0" else 60)
    for key in keys:
        await keypad.handle(InputDTMFFrame(KeypadEntry(key)), None)

    assert await asyncio.wait_for(entries.get(), 10) == entry
    await keypad.cleanup()


async def test_a_word_that_is_nearly_a_yes_is_never_passed_on_as_surely_another(speech):
    audio = audioop.ulaw2lin(audioop.lin2ulaw(await speech.synthesiser.synthesise("Yet, please do.", 8000), 2), 2)

    unasked, asked = [
        await speech.recogniser.transcribe(audio, 8000, one) for one in (Expecting.ANYTHING, Expecting.YES_NO)
    ]

    assert unasked.text.lower().startswith("yet") and unasked.confidence > SURE_OF_AN_ANSWER
    assert not asked.text.lower().startswith("yet") or asked.confidence < SURE_OF_AN_ANSWER


@pytest.mark.parametrize(
    ("plain", "barred"), [("Year, go ahead.", " year"), ("Yep, go ahead.", None), ("Yesterday it was.", None)]
)
def test_only_a_word_that_ends_unlike_a_yes_is_heard_again_without_it(plain, barred):
    guide = guide_for(plain, Expecting.YES_NO, faint=False)

    assert (guide and guide.barred[0]) == barred
