"""Twilio's voice network: it fetches TwiML and carries it out, and serves the REST API for calls and numbers.

What the real one would end with "an application error has occurred" ends the call here too, and is kept in `errors`.
Nothing times out by itself: a test says when a phone rings out, or a caller stays silent.
"""

import asyncio
import itertools
import re
import secrets
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from urllib.parse import parse_qs, urlsplit
from xml.etree import ElementTree

import httpx
from twilio.request_validator import RequestValidator
from websockets.exceptions import WebSocketException

from benchmarks.support.carrier import Carrier, Stream
from tests.doubles.twilio_sms import ACCOUNT_SID, AUTH_TOKEN, NUMBER, TwilioSms, error

E164 = re.compile(r"\+[1-9]\d{7,14}")
ACCOUNT = f"/2010-04-01/Accounts/{ACCOUNT_SID}"
# Each element's attributes that this double knows, and what it may hold.
SCHEMA = {
    "Response": ((), ("Say", "Gather", "Dial", "Connect", "Hangup")),
    "Say": ((), ()),
    "Hangup": ((), ()),
    "Gather": (("action", "numDigits", "finishOnKey", "timeout"), ("Say",)),
    "Dial": (("action", "timeout", "callerId"), ("Number",)),
    "Number": (("url",), ()),
    "Connect": (("action",), ("Stream",)),
    "Stream": (("url",), ("Parameter",)),
    "Parameter": (("name", "value"), ()),
}


class ApplicationError(Exception):
    pass


class Party:
    """Somebody at one end of a call."""

    def __init__(self, twilio, caller, called):
        self.sid, self.caller, self.called = f"CA{secrets.token_hex(16)}", caller, called
        self.parent = None
        self.answered = self.ended = self.rang_out = False
        self.joined_to = None
        self.streams = []
        self.stream = None
        """The media stream that is open now."""
        self.gathering = False
        self._twilio = twilio
        self._said = []
        self._taken = 0
        self._keys = asyncio.Queue()

    @property
    def heard(self):
        """Twilio's own voice and the streams' sentences, in order."""
        parts = ([part] if isinstance(part, str) else map(self._twilio.read, part.played) for part in self._said)
        return [sentence for part in parts for sentence in part]

    async def hears(self, pattern):
        """Listen until a sentence matches. Return all that was heard on the way."""

        def found():
            return next((n for n, s in enumerate(self.heard[self._taken :], 1) if re.search(pattern, s)), None)

        await self.until(found, f"{pattern!r}")
        since, self._taken = self._taken, self._taken + found()
        return " ".join(self.heard[since : self._taken])

    async def until(self, condition, what="what was awaited"):
        with suppress(TimeoutError):
            async with asyncio.timeout(40):
                while not condition() and not self.ended:  # noqa: ASYNC110
                    await asyncio.sleep(0.025)
        assert condition(), f"Never {what}. Heard {self.heard}. Errors: {self._twilio.errors}"

    async def is_cut_off(self):
        await self.until(lambda: self.ended, "hung up on")

    async def press(self, keys):
        await self.until(lambda: self.stream or self.gathering, "listened to")
        if self.stream:
            await self.stream.press(keys)
        else:
            for key in keys:
                self._keys.put_nowait(key)

    def stay_silent(self):
        self._keys.put_nowait(None)

    def answer(self):
        self.answered = True

    def ring_out(self):
        self.rang_out = True

    def hang_up(self):
        self.ended = True
        self._keys.put_nowait(None)

    def form(self, **more):
        status = "completed" if self.ended else "in-progress" if self.answered else "ringing"
        form = {"AccountSid": ACCOUNT_SID, "CallSid": self.sid, "From": self.caller, "To": self.called}
        return form | {"CallStatus": status} | ({"ParentCallSid": self.parent.sid} if self.parent else {}) | more


class Twilio(TwilioSms):
    def __init__(self, public_url, read=lambda audio: ""):
        """`read` gives the words in a stream's sentence."""
        super().__init__()
        self.public_url, self.read = public_url, read
        self.servers = []
        """Those behind the public URL. Each request and each stream goes to the next one."""
        self.account = {"status": "active", "type": "Full"}
        self.numbers = {}
        self.buy(NUMBER, f"{public_url}/voice/main/twilio", sms_url=f"{public_url}/sms/twilio")
        self.barred = ("+53",)
        self.passes_sockets = True
        self.errors = []
        self.loop = None
        self._turns = itertools.count()
        self._ringing = defaultdict(asyncio.Queue)
        self._placed = {}
        self._tasks = []

    def buy(self, number, voice_url, **settings):
        self.numbers[number] = {
            "sid": f"PN{secrets.token_hex(16)}",
            "phone_number": number,
            "capabilities": {"voice": True, "sms": True, "mms": False},
            "voice_url": voice_url,
            "voice_method": "POST",
            "voice_fallback_url": "",
            "sms_url": "",
            "sms_method": "POST",
            "voice_application_sid": "",
            "trunk_sid": None,
        } | settings

    def call(self, caller="anonymous", to=NUMBER):
        party = Party(self, caller, to)
        self._start(party, self._incoming(party))
        return party

    async def rings(self, number):
        """Wait for a phone to ring."""
        self.loop = asyncio.get_running_loop()
        return await asyncio.wait_for(self._ringing[number].get(), 40)

    def has_rung(self, number):
        return not self._ringing[number].empty()

    async def __aenter__(self):
        self.loop = asyncio.get_running_loop()
        return self

    async def __aexit__(self, *_):
        for party, _ in self._tasks:
            party.hang_up()
        await asyncio.gather(*(task for _, task in self._tasks))
        self.close()

    async def post(self, url, form):
        if not url.startswith(f"{self.public_url}/"):
            raise ApplicationError(f"11200: {url} is not reachable")
        headers = {"X-Twilio-Signature": RequestValidator(AUTH_TOKEN).compute_signature(url, form)}
        async with httpx.AsyncClient(timeout=15, trust_env=False, verify=False) as client:
            return await client.post(
                self._next_server() + url.removeprefix(self.public_url), data=form, headers=headers
            )

    def _next_server(self):
        return self.servers[next(self._turns) % len(self.servers)]

    def _start(self, party, work):
        async def run():
            try:
                await work
            except ApplicationError as fault:
                self.errors.append(str(fault))
            finally:
                party.hang_up()

        self._tasks.append((party, asyncio.create_task(run())))

    async def _incoming(self, party):
        document = await self._fetch(self.numbers[party.called]["voice_url"], party.form())
        party.answer()
        await self._execute(party, document)

    async def _outgoing(self, party, request):
        status = await self._ring(party, lambda: False)
        if status == "completed":
            await self._execute(party, _parse(request["Twiml"]))
        party.hang_up()
        if url := request.get("StatusCallback"):
            await self.post(url, party.form(CallStatus=status))

    async def _ring(self, party, abandoned):
        self._ringing[party.called].put_nowait(party)
        await _until(lambda: party.answered or party.rang_out or party.ended or abandoned())
        return "completed" if party.answered else "no-answer" if party.rang_out or abandoned() else "busy"

    async def _fetch(self, url, form):
        try:
            response = await self.post(url, form)
        except httpx.HTTPError as fault:
            raise ApplicationError(f"11205: {fault!r}") from fault
        if not response.is_success:
            raise ApplicationError(f"11200: {response.status_code} {response.text}")
        if not response.headers["content-type"].startswith(("text/xml", "application/xml")):
            raise ApplicationError("12300: invalid Content-Type")
        return _parse(response.text)

    async def _execute(self, party, document):
        """Return True if the document ran to its end without hanging up."""
        verbs = list(document)
        while verbs and not party.ended:
            verb, result = verbs.pop(0), None
            match verb.tag:
                case "Say":
                    party._said.append(verb.text)
                case "Hangup":
                    party.hang_up()
                case "Gather":
                    result = await self._gather(party, verb)
                case "Dial" | "Connect" if party.parent:
                    raise ApplicationError(f"13000: <{verb.tag}> in a whisper")
                case "Dial":
                    result = await self._dial(party, verb)
                case "Connect":
                    result = await self._connect(party, verb[0])
            if result is not None and "action" in verb.attrib:
                verbs = list(await self._fetch(verb.get("action"), party.form(**result)))
        return not party.ended

    async def _gather(self, party, verb):
        party._said += [say.text for say in verb]
        digits, party.gathering = "", True
        while len(digits) < int(verb.get("numDigits", 99)):
            if (key := await party._keys.get()) is None or key == verb.get("finishOnKey", "#"):
                break
            digits += key
        party.gathering = False
        return {"Digits": digits} if digits and not party.ended else None

    async def _dial(self, party, verb):
        caller_id, (number,) = verb.get("callerId", party.caller), verb
        if not E164.fullmatch(caller_id) or caller_id not in (party.caller, *self.numbers):
            raise ApplicationError("13214: invalid callerId")
        if not E164.fullmatch(number.text or ""):
            raise ApplicationError("13223: invalid phone number format")
        other = Party(self, caller_id, number.text)
        other.parent, status = party, await self._ring(other, lambda: party.ended)
        dropping = asyncio.create_task(_until(lambda: party.ended, then=other.hang_up))
        bridged = status == "completed"
        if bridged and "url" in number.attrib:
            bridged = await self._execute(other, await self._fetch(number.get("url"), other.form()))
        if bridged:
            party.joined_to, other.joined_to = other, party
            await _until(lambda: other.ended)
        dropping.cancel()
        other.hang_up()
        return {"DialCallStatus": status, "DialCallSid": other.sid, "DialBridged": str(bridged).lower()}

    async def _connect(self, party, noun):
        url, parameters = urlsplit(noun.get("url")), {p.get("name"): p.get("value") for p in noun}
        if url.scheme != "wss" or url.query or any(len(name + value) >= 500 for name, value in parameters.items()):
            raise ApplicationError("31920: invalid stream")
        carrier = Carrier(self._next_server(), self.public_url, AUTH_TOKEN, "")
        carrier = carrier if self.passes_sockets else replace(carrier, auth_token="dropped by the proxy")
        with suppress(WebSocketException, OSError):
            async with carrier.connect(Stream(party.sid, url.geturl(), parameters)) as stream:
                stream.listening_speed, party.stream = 20, stream
                _drop_long_silences(stream)
                party.streams.append(stream)
                party._said.append(stream)
                await _until(lambda: stream.closed or party.ended)
                party.stream = None
        return {}

    def _route(self, method, path, form):
        address = urlsplit(path)
        match method, address.path.removeprefix(ACCOUNT).removesuffix(".json").split("/")[1:]:
            case "GET", []:
                return 200, {"sid": ACCOUNT_SID, **self.account}
            case "GET", ["IncomingPhoneNumbers"]:
                part = parse_qs(address.query).get("PhoneNumber", [""])[0]
                found = [number for name, number in self.numbers.items() if part in name]
                return 200, {"incoming_phone_numbers": found, "next_page_uri": None, "page": 0, "uri": path}
            case "POST", ["IncomingPhoneNumbers", sid]:
                number = next(number for number in self.numbers.values() if number["sid"] == sid)
                number.update(voice_url=form["VoiceUrl"], voice_method=form["VoiceMethod"])
                number.update(sms_url=form.get("SmsUrl", number["sms_url"]))
                return 200, number
            case "POST", ["Calls"]:
                return self._place(form)
            case "POST", ["Calls", sid] if sid in self._placed:
                if form.get("Status") not in ("completed", "canceled"):
                    return error(400, 20001, "Invalid Status")
                if form["Status"] == "completed" or not self._placed[sid].answered:
                    self.loop.call_soon_threadsafe(self._placed[sid].hang_up)
                return 200, {"sid": sid}
        return super()._route(method, path, form)

    def _place(self, form):
        if not E164.fullmatch(form.get("To", "")):
            return error(400, 21211, "Invalid 'To' phone number")
        if form.get("From") not in self.numbers:
            return error(400, 21210, "The source phone number is not yet verified for your account")
        if form["To"].startswith(self.barred):
            return error(400, 21215, "Account not authorized to call this number")
        if not 0 < len(form.get("Twiml", "")) <= 4000:
            return error(400, 21205, "Url parameter is required")
        party = Party(self, form["From"], form["To"])
        self._placed[party.sid] = party
        self.loop.call_soon_threadsafe(lambda: self._start(party, self._outgoing(party, form)))
        return 201, {"sid": party.sid, "status": "queued"}


def _drop_long_silences(stream):
    """Twilio sends them. Listening to them would be most of what a call costs these tests."""
    send, packets_left = stream._send, 0

    async def unless_silent(event, body):
        nonlocal packets_left
        if event == "media":
            packets_left = 100 if body["payload"].strip("/w8=") else packets_left - 1
        if event != "media" or packets_left > 0:
            await send(event, body)

    stream._send = unless_silent


def _parse(text):
    try:
        document = ElementTree.fromstring(text)
    except ElementTree.ParseError as fault:
        raise ApplicationError("12100: document parse failure") from fault
    for element in document.iter():
        attributes, children = SCHEMA.get(element.tag, (None, None))
        if attributes is None or {*element.attrib} - {*attributes} or {c.tag for c in element} - {*children}:
            raise ApplicationError(f"12200: schema validation of <{element.tag}>")
        if element.tag == "Say" and not 0 < len(element.text or "") <= 4096:
            raise ApplicationError("13520: invalid text in <Say>")
    return document


async def _until(condition, then=lambda: None):
    while not condition():  # noqa: ASYNC110
        await asyncio.sleep(0.025)
    then()
