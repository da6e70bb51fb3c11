"""Recognition and synthesis. Models are loaded once and shared by all calls. Audio is mono 16-bit PCM."""

from dataclasses import dataclass
from typing import Protocol

from channels.voice.speech.activity import VoiceActivity
from channels.voice.speech.whisper import WhisperRecogniser
from memory.conversations.events import Expecting
from memory.errors import Refused
from memory.model_files import ModelFiles


class Recogniser(Protocol):
    async def transcribe(self, audio: bytes, rate: int, expecting: Expecting) -> str:
        """Return the words in at most 30 seconds of audio. Silence and noise have none."""


class Synthesiser(Protocol):
    async def synthesise(self, sentence: str, rate: int) -> bytes:
        """Return the sound of one sentence, whose numbers are already spelled out."""


@dataclass(frozen=True)
class Speech:
    recogniser: Recogniser
    synthesiser: Synthesiser
    activity: VoiceActivity


def load_speech(files: ModelFiles, recognition_model: str, voice: str) -> Speech:
    """Load the local models, downloading them on first use. This blocks."""
    try:
        # Piper is under the GPL, and an installation may leave it out.
        from channels.voice.speech.piper import PiperSynthesiser
    except ModuleNotFoundError as error:
        raise Refused(
            f"Calls need the package piper-tts, and {error.name} could not be imported. "
            "Install it, or set TELLONCE_VOICE=false to run without calls."
        ) from error
    synthesiser = PiperSynthesiser(files, voice)
    return Speech(WhisperRecogniser(files, recognition_model), synthesiser, VoiceActivity())
