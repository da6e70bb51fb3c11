"""Speech through OpenAI's audio endpoints, or any server that imitates them."""

import asyncio
import io
import wave
from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator, AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from urllib.parse import urlsplit

import httpx
import numpy as np
import soxr
from pydantic import BaseModel, ValidationError

from channels.voice.speech.batch_stt import BatchReader
from channels.voice.speech.hosted import TIMEOUT_SECONDS, Account, HostedRecogniser, HostedSynthesiser
from channels.voice.speech.interfaces import Reader, Voice
from channels.voice.transcripts import Transcript
from memory.conversations.events import MAX_MESSAGE_CHARS, Expecting
from memory.kit.errors import Refused

_OPENAI = "https://api.openai.com/v1"
# The format "pcm" has no header to state its rate.
_PCM_RATE = 24000
_SUCCESSOR = "gpt-transcribe"
# OpenAI ends these on 2027-02-26 and 2027-01-06. Servers that imitate it go on answering to the same names.
_RETIRED_RECOGNISERS = ("whisper-1", "gpt-4o-transcribe", "gpt-4o-mini-transcribe")
_RETIRED_VOICES = ("tts-1", "gpt-4o-mini-tts")


class _Transcription(BaseModel):
    text: str


class _Endpoint(ABC):
    def __init__(self, account: Account) -> None:
        self._account, self._url = account, account.url(_OPENAI, "https", "http")
        # Regional addresses such as eu.api.openai.com are OpenAI's too.
        at_openai = f".{urlsplit(self._url).hostname}".endswith(".api.openai.com")
        self._model = self._choose_model(account.provider.model, at_openai)
        # A server of one's own often takes no key.
        key = account.required(account.provider.key, "API_KEY") if at_openai else account.provider.key
        self._headers = {"Authorization": f"Bearer {key}"} if key else {}
        # Loading the certificates would hold up the event loop for each call.
        self._tls = httpx.create_ssl_context()

    @abstractmethod
    def _choose_model(self, named: str | None, at_openai: bool) -> str: ...

    def _client(self) -> httpx.AsyncClient:
        # The connection lasts from one turn to the next. A redirect is not followed, so audio goes to no other host.
        limits = httpx.Limits(keepalive_expiry=60)
        return httpx.AsyncClient(
            base_url=self._url, headers=self._headers, verify=self._tls, timeout=TIMEOUT_SECONDS, limits=limits
        )


class CompatibleRecogniser(_Endpoint, HostedRecogniser):
    def _choose_model(self, named: str | None, at_openai: bool) -> str:
        if at_openai and named and named.startswith(_RETIRED_RECOGNISERS):
            raise Refused(
                f"OpenAI's last day for {named} is 2027-02-26. Unset TELLONCE_RECOGNITION_MODEL to use {_SUCCESSOR}."
            )
        return named or (_SUCCESSOR if at_openai else "whisper-1")

    @asynccontextmanager
    async def reader(self, rate: int) -> AsyncIterator[Reader]:
        async with self._client() as client:
            yield BatchReader(_Connection(self._account, self._model, client, rate), rate)


class CompatibleSynthesiser(_Endpoint, HostedSynthesiser):
    def _choose_model(self, named: str | None, at_openai: bool) -> str:
        model = named or "tts-1"
        # What OpenAI offers instead is a conversational model, which need not read an amount or a code as written.
        if at_openai and model.startswith(_RETIRED_VOICES):
            raise Refused(
                f"OpenAI's last day for {model} and the other models of its Speech API is 2027-01-06. Set "
                "TELLONCE_SPEECH_PROVIDER to local, deepgram, cartesia or elevenlabs, or point TELLONCE_SPEECH_URL "
                "at a compatible server."
            )
        return model

    @asynccontextmanager
    async def voice(self, rate: int) -> AsyncIterator[Voice]:
        async with self._client() as client:
            yield _Connection(self._account, self._model, client, rate)


@dataclass(frozen=True)
class _Connection:
    account: Account
    model: str
    client: httpx.AsyncClient
    rate: int

    async def transcribe(self, audio: bytes, rate: int, expecting: Expecting) -> Transcript:
        # A gateway may put a vendor's name before the model's.
        hint = "languages[]" if self.model.rpartition("/")[2].startswith(_SUCCESSOR) else "language"
        form = {"model": self.model, hint: "en", "response_format": "json"}
        files = {"file": ("turn.wav", _wav(audio, rate), "audio/wav")}
        with self._explaining_failures():
            async with asyncio.timeout(TIMEOUT_SECONDS):
                response = await self.client.post("audio/transcriptions", data=form, files=files)
            text = _Transcription.model_validate_json(response.raise_for_status().content).text
        return Transcript(" ".join(text[:MAX_MESSAGE_CHARS].split()))

    async def stream(self, sentence: str, speed: float, awaited: bool) -> AsyncGenerator[bytes, None]:
        request = {
            "model": self.model,
            "voice": self.account.provider.voice or "alloy",
            "input": sentence,
            "speed": speed,
            "response_format": "pcm",
        }
        resampler = soxr.ResampleStream(_PCM_RATE, self.rate, num_channels=1, dtype="int16")
        with self._explaining_failures():
            async with self.client.stream("POST", "audio/speech", json=request) as response:
                kind = response.raise_for_status().headers.get("content-type", "")
                # Any other format, played as samples, would be a loud noise in the caller's ear.
                if any(other in kind for other in ("json", "text/", "mpeg", "mp3", "ogg", "opus", "aac", "flac")):
                    raise self.account.failure("did not answer with PCM audio")
                async for piece in response.aiter_bytes(_PCM_RATE // 5):
                    yield resampler.resample_chunk(np.frombuffer(piece, np.int16, len(piece) // 2)).tobytes()
                if not response.num_bytes_downloaded:
                    raise self.account.failure("answered with no audio")
        yield resampler.resample_chunk(np.zeros(0, np.int16), last=True).tobytes()

    @contextmanager
    def _explaining_failures(self) -> Iterator[None]:
        try:
            yield
        except httpx.HTTPStatusError as error:
            raise self.account.refusal(error.response.status_code) from None
        except (httpx.TimeoutException, TimeoutError):
            raise self.account.timeout() from None
        except httpx.HTTPError as error:
            raise self.account.failure(f"could not be reached ({type(error).__name__})") from None
        except ValidationError:
            raise self.account.failure("did not answer with a transcript") from None


def _wav(audio: bytes, rate: int) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, rate, 0, "NONE", ""))
        writer.writeframes(audio)
    return file.getvalue()
