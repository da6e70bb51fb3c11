"""The frames that this channel adds to Pipecat's.

Those about the caller are system frames: they keep their order with the audio, and no interruption discards them.
"""

from dataclasses import dataclass, field
from enum import Enum, auto

from fastapi import status
from pipecat.frames.frames import SystemFrame


class Means(Enum):
    VOICE = auto()
    KEYS = auto()
    TYPING = auto()


@dataclass
class TurnStarted(SystemFrame):
    means: Means


@dataclass
class TurnPaused(SystemFrame):
    """The turn will soon end with these words, unless the caller goes on."""

    text: str = field(repr=False)
    confidence: float
    continues: bool


@dataclass
class TurnResumed(SystemFrame):
    """The caller has gone on."""


@dataclass
class TurnEnded(SystemFrame):
    means: Means
    text: str = field(repr=False)
    """Empty when there were no words."""
    missed: bool = False
    """The caller seemed to say something, and no words could be made of it."""
    confidence: float | None = None
    """How sure recognition is, from 0 to 1. Keys and typing have none."""
    continues: bool = False
    """The caller went on so soon after their last turn that the two are probably one."""


@dataclass
class Stirred(SystemFrame):
    """The caller made a sound that was no answer: a cough, a "hmm", or a word too brief to be taken for a voice."""

    seconds_ago: float
    is_a_hesitation: bool = False
    """It was recognised as one, and so is no noise in the room."""


@dataclass
class Played(SystemFrame):
    """The far end has played, or thrown away, all the audio before this mark."""

    mark: str


@dataclass(frozen=True)
class Fault:
    """Why the server closes a socket: a WebSocket close code, and a sentence for whoever is at the other end."""

    code: int
    message: str


FAILED = Fault(status.WS_1011_INTERNAL_ERROR, "The call failed on our side. Please call again.")
SPEECH_FAILED = Fault(status.WS_1011_INTERNAL_ERROR, "Speech is not working on our side. Please call again later.")


@dataclass
class LineClosed(SystemFrame):
    fault: Fault | None = None
