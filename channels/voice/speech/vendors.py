"""Builds the hosted provider that the settings name. A vendor's code is imported only when it is used."""

from typing import Any

from channels.speech_providers import Provider
from channels.voice.speech.hosted import Account
from channels.voice.speech.interfaces import Recogniser, Synthesiser
from channels.voice.speech.openai_audio import CompatibleRecogniser, CompatibleSynthesiser
from channels.voice.speech.streaming import StreamingRecogniser, StreamingSynthesiser
from memory.kit.errors import Refused


def hosted_recogniser(provider: Provider) -> Recogniser:
    account = Account(provider, "TELLONCE_RECOGNITION")
    if provider.name == "openai":
        return CompatibleRecogniser(account)
    key, chosen = account.required(provider.key, "API_KEY"), _given(model=provider.model)
    if provider.name == "cartesia":
        from pipecat.services.cartesia.stt import CartesiaSTTService as Cartesia

        url = account.url("wss://api.cartesia.ai", "wss", "ws")
        return StreamingRecogniser(
            account, lambda: Cartesia(api_key=key, base_url=url, settings=Cartesia.Settings(**chosen))
        )
    try:
        from pipecat.services.deepgram.stt import DeepgramSTTService as Deepgram
    except ImportError as error:
        raise Refused(
            "Recognition by Deepgram needs its SDK. Install it with `pip install 'deepgram-sdk>=6.1.1,<8'`."
        ) from error
    url = account.url("wss://api.deepgram.com", "wss", "ws")
    return StreamingRecogniser(
        account,
        # Without opting out, Deepgram may keep callers' audio to train on.
        lambda: Deepgram(api_key=key, base_url=url, mip_opt_out=True, settings=Deepgram.Settings(**chosen)),
        lambda frame: float(frame.result.channel.alternatives[0].confidence) if frame.result else 1.0,
    )


def hosted_synthesiser(provider: Provider) -> Synthesiser:
    account = Account(provider, "TELLONCE_SPEECH")
    if provider.name == "openai":
        return CompatibleSynthesiser(account)
    key = account.required(provider.key, "API_KEY")
    if provider.name == "deepgram":
        from pipecat.services.deepgram.tts import DeepgramTTSService as Deepgram

        url = account.url("wss://api.deepgram.com", "wss", "ws")
        return StreamingSynthesiser(
            account,
            lambda speed: Deepgram(
                api_key=key,
                base_url=url,
                mip_opt_out=True,
                settings=Deepgram.Settings(**_given(voice=provider.voice, speed=None if speed == 1 else speed)),
            ),
        )
    chosen = _given(model=provider.model, voice=account.required(provider.voice, "VOICE"))
    if provider.name == "cartesia":
        from pipecat.services.cartesia.tts import CartesiaTTSService as Cartesia
        from pipecat.services.cartesia.tts import GenerationConfig

        url = account.url("wss://api.cartesia.ai", "wss", "ws") + "/tts/websocket"
        return StreamingSynthesiser(
            account,
            lambda speed: Cartesia(
                api_key=key,
                url=url,
                settings=Cartesia.Settings(generation_config=GenerationConfig(speed=speed), **chosen),
            ),
        )
    from pipecat.services.elevenlabs.tts import ElevenLabsTTSService as ElevenLabs

    url = account.url("wss://api.elevenlabs.io", "wss", "ws")
    return StreamingSynthesiser(
        account, lambda speed: ElevenLabs(api_key=key, url=url, settings=ElevenLabs.Settings(speed=speed, **chosen))
    )


def _given(**settings: str | float | None) -> dict[str, Any]:
    return {name: value for name, value in settings.items() if value is not None}
