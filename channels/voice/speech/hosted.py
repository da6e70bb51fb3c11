"""What all hosted providers share."""

from abc import ABC, abstractmethod
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from urllib.parse import urlsplit

from channels.speech_providers import Provider
from channels.voice.speech.cpu_scheduler import Priority
from channels.voice.speech.interfaces import Reader, SpeechFailed, Voice
from channels.voice.transcripts import Transcript
from memory.conversations.events import Expecting
from memory.kit.errors import Refused

TIMEOUT_SECONDS = 6


@dataclass(frozen=True)
class Account:
    provider: Provider
    prefix: str
    """What the names of its settings begin with."""

    def required(self, value: str | None, setting: str) -> str:
        if not value:
            raise Refused(f"{self.prefix}_PROVIDER is {self.provider.name}, which needs {self.prefix}_{setting}.")
        return value

    def url(self, default: str, *schemes: str) -> str:
        url = (self.provider.url or default).rstrip("/")
        try:
            usable = (parts := urlsplit(url)).scheme in schemes and parts.hostname and parts.port != 0
        except ValueError:
            usable = False
        if not usable:
            raise Refused(f"{self.prefix}_URL must be an address such as {default}.")
        return url

    def failure(self, cause: str, status: int | None = None) -> SpeechFailed:
        """A provider's own message may quote what was said, so `cause` never holds it."""
        advice = {
            401: f"Check {self.prefix}_API_KEY.",
            402: "Check the account's credit.",
            403: f"Check {self.prefix}_API_KEY.",
            429: "The account is over its limit.",
        }.get(status or 0, f"Check the settings that begin with {self.prefix}_, and the network.")
        return SpeechFailed(f"The speech provider {self.provider.name} {cause}. {advice}")

    def refusal(self, status: int) -> SpeechFailed:
        return self.failure(f"answered HTTP {status}", status)

    def timeout(self) -> SpeechFailed:
        return self.failure(f"did not answer within {TIMEOUT_SECONDS} seconds")


class HostedRecogniser(ABC):
    @abstractmethod
    def reader(self, rate: int) -> AbstractAsyncContextManager[Reader]: ...

    async def transcribe(self, audio: bytes, rate: int, expecting: Expecting) -> Transcript:
        async with self.reader(rate) as reader:
            await reader.add(audio)
            return await reader.read(expecting)


class HostedSynthesiser(ABC):
    @abstractmethod
    def voice(self, rate: int) -> AbstractAsyncContextManager[Voice]: ...

    async def synthesise(
        self, text: str, rate: int, speed: float = 1, priority: Priority = Priority.ANSWERING
    ) -> bytes:
        async with self.voice(rate) as voice:
            return b"".join([piece async for piece in voice.stream(text, speed, True)])
