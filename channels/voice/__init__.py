"""Phone calls, from Twilio or from a browser, through one Pipecat pipeline."""

import logging

from loguru import logger

# Pipecat and Piper log frames and text, which here are what callers say and key, so neither may log at any level.
# This comes before the imports because Pipecat logs as it loads. `call.py` reports faults without their content.
logger.disable("pipecat")
logging.getLogger("piper").setLevel(logging.CRITICAL)

from channels.voice.options import VoiceOptions  # noqa: E402
from channels.voice.routes import voice_routes  # noqa: E402
from channels.voice.speech import Speech, load_speech  # noqa: E402

__all__ = ["Speech", "VoiceOptions", "load_speech", "voice_routes"]
