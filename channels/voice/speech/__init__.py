"""Recognition and synthesis. Local models are loaded once and shared by all calls. Audio is mono 16-bit PCM."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from channels.speech_providers import Providers
from channels.voice.speech.completeness import Completeness
from channels.voice.speech.cpu_scheduler import CpuScheduler
from channels.voice.speech.interfaces import Recogniser, Synthesiser, TeachableRecogniser
from channels.voice.speech.malloc import give_back, share_one_heap
from channels.voice.speech.smart_turn import SmartTurn
from channels.voice.speech.vad import VoiceActivity
from channels.voice.speech.vendors import hosted_recogniser, hosted_synthesiser
from channels.voice.speech.whisper import WhisperRecogniser
from memory.kit.errors import Refused
from memory.kit.model_files import ModelFiles

__all__ = ["Recogniser", "Speech", "Synthesiser", "load_speech", "local_voice"]


@dataclass(frozen=True)
class Speech:
    recogniser: Recogniser
    synthesiser: Synthesiser
    activity: VoiceActivity
    smart_turn: SmartTurn
    completeness: Completeness
    scheduler: CpuScheduler
    hears_locally: bool
    speaks_locally: bool
    sounds: Path | None
    """Where the local voice's fixed sentences are kept. With None they are made when first said, and not saved."""

    def knowing(self, names: Callable[[], Sequence[str]]) -> "Speech":
        """Return the same models, for a call on which these names may be said."""
        hears = self.recogniser
        return replace(self, recogniser=hears.knowing(names)) if isinstance(hears, TeachableRecogniser) else self


def load_speech(files: ModelFiles, recognition_model: str, voice: str, providers: Providers | None = None) -> Speech:
    """Load what is local, downloading it on first use, and check the settings of what is hosted. This blocks."""
    share_one_heap()
    scheduler, providers = CpuScheduler(), providers or Providers()
    hearing, speaking = providers.recognition, providers.synthesis
    # What is hosted comes first, so that a wrong setting is reported before any download.
    recogniser = None if hearing.name == "local" else hosted_recogniser(hearing)
    synthesiser, sounds = (
        local_voice(files, voice, scheduler) if speaking.name == "local" else (hosted_synthesiser(speaking), None)
    )
    recogniser = recogniser or WhisperRecogniser(files, recognition_model, scheduler)
    # Loading leaves behind the copies that it read from.
    give_back()
    are_local = (hearing.name == "local", speaking.name == "local")
    return Speech(
        recogniser, synthesiser, VoiceActivity(), SmartTurn(scheduler), Completeness(), scheduler, *are_local, sounds
    )


def local_voice(files: ModelFiles, voice: str, scheduler: CpuScheduler) -> tuple[Synthesiser, Path]:
    try:
        # Piper is under the GPL, and an installation may leave it out.
        from channels.voice.speech.piper import PiperSynthesiser
    except ModuleNotFoundError as error:
        raise Refused(
            f"The local voice needs the package piper-tts, and {error.name} could not be imported. Install it, "
            "name another TELLONCE_SPEECH_PROVIDER, or set TELLONCE_VOICE=false to run without calls."
        ) from error
    synthesiser = PiperSynthesiser(files, voice, scheduler)
    return synthesiser, files.cache / "fixed-sentences" / synthesiser.name
