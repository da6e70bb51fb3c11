"""Holds an open socket to its site token, which can expire, be renewed, or lose its key."""

import asyncio

from channels.chat.protocol import Code, Refusal
from channels.port import Assistant, ConversationHandle
from memory.kit.errors import NotFound, Refused

CHECK_EVERY_SECONDS = 60


class SignIn:
    def __init__(self, assistant: Assistant, line: ConversationHandle, token: str | None) -> None:
        self._assistant = assistant
        self._line = line
        self._token: str | None = None
        self._seconds_left: float | None = None
        self.renew(line, token)

    def renew(self, line: ConversationHandle, token: str | None) -> None:
        """`line` is what resuming with the token gave."""
        self._token, self._seconds_left = (None if line.expires_in is None else token), line.expires_in

    async def lapse(self) -> Refusal | None:
        """Say why this socket may no longer hold the conversation. Another tab may have signed in to a visitor's."""
        token = self._token
        try:
            self._seconds_left = await self._assistant.check_token(self._line, token)
        except NotFound:
            self._seconds_left = None
        except Refused as refused:
            return Refusal(code=Code.BAD_TOKEN, message=str(refused)) if token == self._token else await self.lapse()
        return None

    async def until_lapsed(self) -> Refusal:
        while True:
            left = CHECK_EVERY_SECONDS if self._seconds_left is None else self._seconds_left
            await asyncio.sleep(min(max(left, 1), CHECK_EVERY_SECONDS))
            if refusal := await self.lapse():
                return refusal
