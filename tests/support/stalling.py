"""Brings a server to its capacity without any load."""

from contextlib import ExitStack, contextmanager
from threading import Event, Semaphore

from app.server.backlog import READ_AT_ONCE
from tests.support.chat import PATIENCE_SECONDS, chat_socket

SLOW = "What is your returns policy, please?"


@contextmanager
def behind(company, url, *, waiting):
    """Yield chats whose messages the reader is stuck on, and then so many that wait. All are answered on leaving."""
    reader, begun, over = company.application.models.reader, Semaphore(0), Event()
    read = reader.read

    def read_slowly(text, context):
        if text == SLOW:
            begun.release()
            over.wait()
        return read(text, context)

    with ExitStack() as stack:
        chats = []
        for _ in range(READ_AT_ONCE + waiting):
            chats.append(stack.enter_context(chat_socket(url)))
            chats[-1].hello()
        reader.read = read_slowly
        try:
            for place, chat in enumerate(chats):
                chat.send("message", key="slow", text=SLOW)
                chat.until(type="event", key="slow")
                assert place >= READ_AT_ONCE or begun.acquire(timeout=PATIENCE_SECONDS)
            yield chats
        finally:
            over.set()
            del reader.read
        for chat in chats:
            assert "30 days" in chat.until(kind="message", author="assistant")["text"]
