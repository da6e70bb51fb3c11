"""What a caller with a screen is shown. static/phone/call.js hands each of these to the page."""

from typing import Literal

from pydantic import BaseModel

from memory.conversations.events import Expecting, Kind


class Connected(BaseModel):
    type: Literal["connected"] = "connected"
    company: str


class Caption(BaseModel):
    type: Literal["caption"] = "caption"
    id: str
    speaker: Literal["caller", "assistant", "rep"]
    name: str = ""
    text: str


class Awaited(BaseModel):
    type: Literal["expecting"] = "expecting"
    answer: Expecting


class Status(BaseModel):
    type: Literal["status"] = "status"
    status: Kind
    name: str = ""


class Problem(BaseModel):
    type: Literal["error"] = "error"
    message: str
