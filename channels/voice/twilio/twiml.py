"""What Twilio is told to do, and the addresses at which it asks."""

from urllib.parse import quote, urlencode

from twilio.twiml.voice_response import VoiceResponse

from channels.voice import policy
from channels.voice.options import VoiceOptions
from channels.voice.speech.text_normalisation import sentences

RING_SECONDS = 20
FALLBACK_RING_SECONDS = 40
_KEY_SECONDS = 8


class Script:
    """The TwiML of one tenant's calls."""

    def __init__(self, options: VoiceOptions, tenant: str) -> None:
        self._prompts = options.prompts
        self._webhook = f"{(options.public_url or '').rstrip('/')}/voice/{quote(tenant, safe='')}/twilio"
        self.stream_url = f"wss://{self._webhook.partition('://')[2]}/stream"

    def of(self, instruction: policy.Instruction) -> VoiceResponse:
        match instruction:
            case policy.Connect(token, leg):
                return self.connect(token, leg)
            case policy.Ring(phone, caller_id, call, leg):
                return self._ring(phone, caller_id, call, leg)
            case policy.Whisper(company, call, leg):
                return self._whisper(company, call, leg)
            case policy.Brief(lines):
                return self._brief(lines)
            case policy.Forward(number, caller_id, apology, follow_up):
                return self._forward(number, caller_id, apology, follow_up=follow_up)
            case policy.OfferCallback(apology):
                return self._offer_callback(apology)
            case policy.AskNumber(attempt):
                return self._ask_number(attempt)
            case policy.HangUp(last_words):
                return _goodbye(*last_words)

    def url(self, step: str, **query: object) -> str:
        return f"{self._webhook}/{step}{'?' if query else ''}{urlencode(query)}"

    def connect(self, token: str, leg: int | None) -> VoiceResponse:
        """Without a `leg`, nothing follows the stream, and closing it hangs up."""
        twiml = VoiceResponse()
        connect = twiml.connect(action=self.url("next", leg=leg) if leg else None)
        connect.stream(url=self.stream_url).parameter(name="token", value=token)
        return twiml

    def _ring(self, phone: str, caller_id: str | None, call: str, leg: int) -> VoiceResponse:
        twiml = VoiceResponse()
        dial = twiml.dial(action=self.url("rung", leg=leg), timeout=RING_SECONDS, caller_id=caller_id)
        dial.number(phone, url=self.url("brief", call=call, leg=leg))
        return twiml

    def _whisper(self, company: str, call: str, leg: int) -> VoiceResponse:
        twiml = VoiceResponse()
        gather = twiml.gather(
            action=self.url("take", call=call, leg=leg), num_digits=1, finish_on_key="", timeout=_KEY_SECONDS
        )
        for line in (self._prompts.whisper.format(company=company), self._prompts.press_to_take):
            gather.say(_spoken(line))
        # Twilio joins the two as soon as this document ends, and a voicemail presses no key.
        twiml.hangup()
        return twiml

    def _brief(self, lines: list[str]) -> VoiceResponse:
        """For a rep who has pressed a key. Before that, it may be their voicemail that listens."""
        twiml = VoiceResponse()
        for line in (*lines, self._prompts.joining_the_caller):
            if words := _spoken(line):
                twiml.say(words)
        return twiml

    def _forward(self, number: str, caller_id: str | None, apology: str | None, *, follow_up: bool) -> VoiceResponse:
        twiml = VoiceResponse()
        if apology:
            twiml.say(f"{apology} {self._prompts.forwarding}")
        action = self.url("forwarded") if follow_up else None
        twiml.dial(action=action, timeout=FALLBACK_RING_SECONDS, caller_id=caller_id).number(number)
        return twiml if follow_up else _goodbye(self._prompts.after_forwarding, after=twiml)

    def _offer_callback(self, apology: str) -> VoiceResponse:
        twiml = VoiceResponse()
        twiml.say(apology)
        gather = twiml.gather(action=self.url("callback"), num_digits=1, finish_on_key="", timeout=_KEY_SECONDS)
        gather.say(self._prompts.press_for_callback)
        return _goodbye(self._prompts.call_later, after=twiml)

    def _ask_number(self, attempt: int) -> VoiceResponse:
        twiml = VoiceResponse()
        if attempt > 1:
            twiml.say(self._prompts.not_a_number)
        gather = twiml.gather(action=self.url("callback", attempt=attempt), finish_on_key="#", timeout=_KEY_SECONDS)
        gather.say(self._prompts.key_your_number)
        return _goodbye(self._prompts.call_later, after=twiml)


def _goodbye(*last_words: str, after: VoiceResponse | None = None) -> VoiceResponse:
    twiml = VoiceResponse() if after is None else after
    if last_words:
        twiml.say(" ".join(last_words))
    twiml.hangup()
    return twiml


def _spoken(text: str) -> str:
    return " ".join(sentence.spoken for sentence in sentences(text))
