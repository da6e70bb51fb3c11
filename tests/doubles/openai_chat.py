"""A chat-completions endpoint on loopback, whose model says what a test tells it to."""

import asyncio
import json
import threading
from collections import deque
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "a-key-for-tests"
MODEL = "a-model"
NOTHING = {"reading": {"proposals": []}, "wording": {"answer": ""}, "summary": {"lines": []}}


@dataclass
class Request:
    headers: dict
    body: dict

    @property
    def data(self):
        return json.loads(self.body["messages"][-1]["content"])

    @property
    def instructions(self):
        return self.body["messages"][0]["content"]

    @property
    def purpose(self):
        return "wording" if "passage" in self.data else "summary" if "said" in self.data else "reading"


@dataclass
class Raw:
    """A response of any status and content, in place of a completion."""

    status: int
    body: str = json.dumps({"error": {"message": "Something went wrong.", "type": "server_error"}})
    headers: dict = field(default_factory=dict)


class Held:
    """An answer that stops after its first chunk until it is released."""

    def __init__(self, answer):
        self.answer, self.released, self._arrivals = answer, threading.Event(), threading.Semaphore(0)

    async def arrived(self, calls=1):
        for _ in range(calls):
            assert await asyncio.to_thread(self._arrivals.acquire, timeout=60)

    def hold(self):
        self._arrivals.release()
        self.released.wait()


def proposals(*each):
    """Each is (act, quote) or (act, quote, value)."""
    return {"proposals": [{"act": act, "quote": quote, "value": "".join(value)} for act, quote, *value in each]}


class OpenAIChat:
    def __init__(self):
        self.requests = []
        self.key = KEY
        self.lacks = set()
        """Parameters and response formats that this server refuses."""
        self.always = dict(NOTHING)
        """By purpose: an answer, or a function from the request to one."""
        self._next = {purpose: deque() for purpose in NOTHING}
        self._held = []
        double = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                request = Request({name.lower(): value for name, value in self.headers.items()}, body)
                double.requests.append(request)
                answer = double._refusal(self.path, request) or double._answer(request)
                raw = answer if isinstance(answer, Raw) else Raw(200, "", {"Content-Type": "text/event-stream"})
                self.send_response(raw.status)
                for name, value in {"Content-Type": "application/json", **raw.headers}.items():
                    self.send_header(name, value)
                self.end_headers()
                try:
                    for part in [raw.body] if raw is answer else _events(request, answer):
                        self.wfile.write(part.encode())
                except ConnectionError:
                    pass

            def log_message(self, *_):
                pass

        class Server(ThreadingHTTPServer):
            request_queue_size = 128

        self._server = Server(("127.0.0.1", 0), Handler)
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    @property
    def url(self):
        return f"http://127.0.0.1:{self._server.server_port}/v1"

    @property
    def settings(self):
        return {"llm_url": self.url, "llm_model": MODEL, "llm_api_key": self.key, "llm_timeout": 120}

    @property
    def seen(self):
        """All the text that has been sent to it."""
        return " ".join(message["content"] for request in self.requests for message in request.body["messages"])

    def next(self, purpose, answer):
        """Give this once: an object to send as JSON, a text to send as it is, a Raw or a Held."""
        self._next[purpose].append(answer)
        return answer

    def reads(self, *each):
        self.next("reading", proposals(*each))

    def close(self):
        for held in self._held:
            held.released.set()
        self._server.shutdown()
        self._server.server_close()

    def _answer(self, request):
        waiting = self._next[request.purpose]
        answer = waiting.popleft() if waiting else self.always[request.purpose]
        answer = answer(request) if callable(answer) else answer
        if isinstance(answer, Held):
            self._held.append(answer)
        return answer

    def _refusal(self, path, request):
        body, form = request.body, request.body.get("response_format", {})
        if path != "/v1/chat/completions" or body.get("model") != MODEL:
            return _error(404, "There is no such model.")
        if self.key and request.headers.get("authorization") != f"Bearer {self.key}":
            return _error(401, "The key is wrong.")
        if "max_tokens" in self.lacks & body.keys():
            return _error(400, "This model takes 'max_completion_tokens' and no 'max_tokens'.")
        if lacking := self.lacks & {*body, form.get("type")}:
            return _error(400, f"'{min(lacking)}' is not supported.")
        if form.get("type") == "json_object" and "json" not in request.instructions.lower():
            return _error(400, "The messages must ask for JSON.")
        if form.get("type") == "json_schema" and not _is_strict(form["json_schema"]["schema"]):
            return _error(400, "A strict schema requires every property and allows no other.")
        return None if body.get("stream") else _error(400, "This double only streams.")


def _is_strict(schema):
    if schema["type"] != "object":
        return "items" not in schema or _is_strict(schema["items"])
    is_closed = schema.get("additionalProperties") is False and set(schema["required"]) == set(schema["properties"])
    return is_closed and all(map(_is_strict, schema["properties"].values()))


def _error(status, message):
    return Raw(status, json.dumps({"error": {"message": message, "type": "invalid_request_error"}}))


def _events(request, answer):
    held = answer if isinstance(answer, Held) else None
    answer = held.answer if held else answer
    text = answer if isinstance(answer, str) else json.dumps(answer)

    def event(choices, **more):
        chunk = {"id": "chatcmpl-1", "object": "chat.completion.chunk", "created": 0, "model": MODEL}
        return f"data: {json.dumps({**chunk, 'choices': choices, **more})}\n\n"

    yield event([{"index": 0, "delta": {"role": "assistant", "content": ""}, "finish_reason": None}])
    if held:
        held.hold()
    for start in range(0, len(text), 24):
        yield event([{"index": 0, "delta": {"content": text[start : start + 24]}, "finish_reason": None}])
    yield event([{"index": 0, "delta": {}, "finish_reason": "stop"}])
    if request.body.get("stream_options", {}).get("include_usage"):
        yield event([], usage={"prompt_tokens": 700, "completion_tokens": 30, "total_tokens": 730})
    yield "data: [DONE]\n\n"
