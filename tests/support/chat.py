"""A client of the chat socket, written from docs/reference/chat-protocol.md."""

import json
import uuid
from contextlib import contextmanager

from websockets.sync.client import connect

PATIENCE_SECONDS = 30


class Peer:
    """One end of a socket that carries JSON frames. It keeps all that it has received."""

    def __init__(self, socket):
        self.socket = socket
        self.frames = []

    def send(self, type, **fields):
        self.socket.send(json.dumps({"type": type, **fields}))

    def until(self, **wanted):
        """Return the next frame that has these fields."""
        while True:
            self.frames.append(frame := json.loads(self.socket.recv(PATIENCE_SECONDS)))
            if wanted.items() <= frame.items():
                return frame


class Chat(Peer):
    ticket = None

    def hello(self, **fields):
        self.send("hello", **fields)
        answer = self.until()
        self.ticket = answer.get("ticket")
        return answer

    def say(self, text, key=None):
        """Send a message, and return the first reply to it."""
        key = key or uuid.uuid4().hex
        self.send("message", key=key, text=text)
        self.until(type="event", key=key)
        return self.until(kind="message", author="assistant")

    def said_by(self, author):
        return [frame["text"] for frame in self.frames if frame.get("kind") == "message" and frame["author"] == author]


@contextmanager
def chat_socket(url, tenant="main"):
    with connect(f"{url.replace('http', 'ws', 1)}/chat/{tenant}", proxy=None) as socket:
        yield Chat(socket)
