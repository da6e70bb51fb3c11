"""Synthesised callers, whose words reach the dialogue as a call's speech recognition hears them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from app.evaluation.speaking import Heard
from app.settings import Settings
from channels.speech_providers import Provider
from channels.voice import Speech, load_speech, offline
from channels.voice.speech import Synthesiser, local_voice
from channels.voice.speech.text_normalisation import sentences
from memory.conversations.events import Expecting, Hearing

_BETWEEN_SENTENCES = bytes(2 * offline.RATE // 10)
_SLOWLY = 0.85
# Cases are often typed without apostrophes, and a voice would say "id" and "ill" as they are spelled.
_CONTRACTIONS = (
    (r"\bi(m|ve)\b", r"I'\1"),
    (r"(?<!\bthe )(?<!\bmy )(?<!\border )(?<!\baccount )(?<!\bbeen )\bi(d|ll)\b(?= \w)", r"I'\1"),
    (r"\b(ca|wo|do|does|did|is|was|are|were|has|have|had|could|would|should)nt\b", r"\1n't"),
    (r"\b(that|what|there|where|who|she)s\b", r"\1's"),
    (r"\b(you|they)(re|ve|ll|d)\b", r"\1'\2"),
    (r"\b(we)(ve)\b", r"\1'\2"),
)


@dataclass(frozen=True)
class SynthesisedVoice:
    name: str
    synthesiser: Synthesiser
    speech: Speech

    async def say(
        self, text: str, expecting: Expecting, names: Sequence[str], *, slowly: bool, is_consent: bool
    ) -> list[Heard]:
        for pattern, written in _CONTRACTIONS:
            text = re.sub(pattern, written, text)
        # Without a closing mark a voice breaks off in its last word.
        text += "." * text[-1].isalnum()
        speed = _SLOWLY if slowly else 1
        sounds = [await self.synthesiser.synthesise(one.spoken, offline.RATE, speed) for one in sentences(text)]
        speech, audio = self.speech.knowing(lambda: names), _BETWEEN_SENTENCES.join(sounds)
        endings = await offline.play(speech, audio, expecting, is_consent=is_consent)
        return [Heard(one.turn.text, Hearing(one.turn.confidence, place > 0)) for place, one in enumerate(endings)]


def load_voices(settings: Settings, names: Sequence[str]) -> list[SynthesisedVoice]:
    """They speak locally, whatever the assistant's own voice is, to the configured recogniser. This blocks."""
    files, names = settings.model_files, list(dict.fromkeys(names))
    providers = replace(settings.speech_providers, synthesis=Provider())
    speech = load_speech(files, settings.recognition_model, names[0], providers)
    others = (local_voice(files, name, speech.scheduler)[0] for name in names[1:])
    return [SynthesisedVoice(name, one, speech) for name, one in zip(names, (speech.synthesiser, *others), strict=True)]
