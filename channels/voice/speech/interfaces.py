"""What a provider of speech offers. Audio is mono 16-bit PCM."""

from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Protocol, runtime_checkable

from channels.voice.speech.cpu_scheduler import Priority
from channels.voice.transcripts import Transcript
from memory.conversations.events import Expecting
from memory.kit.errors import Refused


class SpeechFailed(Refused):
    """A provider did not do its part. The message never quotes what was said."""


class Recogniser(Protocol):
    async def transcribe(self, audio: bytes, rate: int, expecting: Expecting) -> Transcript:
        """Return the words in at most 30 seconds of audio. Silence and noise have none."""


@runtime_checkable
class TeachableRecogniser(Recogniser, Protocol):
    """One that can be told which names to expect."""

    def knowing(self, names: Callable[[], Sequence[str]]) -> Recogniser: ...


class Reader(Protocol):
    """Recognises the turns of one call."""

    async def add(self, audio: bytes) -> None: ...

    async def read(self, expecting: Expecting) -> Transcript:
        """Return all the words since `clear`. This is cancelled if the caller goes on."""

    def clear(self) -> None: ...


@runtime_checkable
class LiveRecogniser(Recogniser, Protocol):
    """One that listens while the caller speaks, over a connection for each call."""

    def reader(self, rate: int) -> AbstractAsyncContextManager[Reader]: ...


class Synthesiser(Protocol):
    async def synthesise(
        self, text: str, rate: int, speed: float = 1, priority: Priority = Priority.ANSWERING
    ) -> bytes:
        """Return the sound of a sentence or a clause, whose numbers are already spelled out."""


@runtime_checkable
class PiecewiseSynthesiser(Synthesiser, Protocol):
    """One that reads a whole clause first, and then gives its sound bit by bit."""

    def pieces(self, text: str, rate: int, speed: float, priority: Priority) -> AsyncGenerator[bytes, None]: ...


class Voice(Protocol):
    """Speaks for one call."""

    def stream(self, sentence: str, speed: float, awaited: bool) -> AsyncGenerator[bytes, None]:
        """Yield its sound piece by piece. It is `awaited` when the caller has nothing else to listen to."""


@runtime_checkable
class LiveSynthesiser(Synthesiser, Protocol):
    """One that gives the start of a sentence before it has made the end."""

    def voice(self, rate: int) -> AbstractAsyncContextManager[Voice]: ...
