"""What an operator, or the demo, decides about the phone line."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Prompts:
    """What the line says for itself. None of it is part of the conversation's log."""

    still_there: str = "Are you still there?"
    not_caught: str = "Sorry, I didn't catch that."
    gone_quiet: str = "I can't hear you, so I'll end the call. Please call again any time. Goodbye."
    too_long: str = "This call has reached its time limit. Please call again to carry on. Goodbye."
    busy: str = "Sorry, all our lines are busy. Please call again in a few minutes."


@dataclass(frozen=True)
class VoiceOptions:
    public_url: str | None = None
    """The https address at which Twilio reaches this server. Signatures are checked against it."""
    twilio_auth_token: str | None = field(default=None, repr=False)
    max_calls: int = 8
    """Twilio's and browsers' calls together, with those that are answered and not yet connected."""
    browser_calls: bool = False
    trust_browser_number: bool = False
    """Pass on the number that a browser gives as its caller ID. Anyone can give any number, so it is for the demo."""
    fixed_replies: tuple[str, ...] = ()
    """Replies that are the same for everyone, whose audio may be kept in memory. `{company}` is filled in."""
    prompts: Prompts = Prompts()

    max_call_seconds: float = 3600
    connect_seconds: float = 30
    """How long a stream token lasts, and how long an open socket has to start its call."""
    silence_seconds: float = 12
    """How long a caller may stay silent before the first reprompt."""
    key_seconds: float = 4
    """How long after its last key an unfinished keypad entry is passed on."""
