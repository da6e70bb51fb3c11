"""The schemas that the bodies and paths of all routes share."""

from typing import Annotated
from urllib.parse import unquote

from fastapi import Path
from pydantic import BaseModel, BeforeValidator, ConfigDict, StringConstraints

from memory.redaction.screening import MAX_NOTE_CHARS

_ONE_LINE = r"^[^\x00-\x1f\x7f]*$"
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200, pattern=_ONE_LINE)]
Note = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_NOTE_CHARS)]
# The router leaves a segment's slashes escaped.
Segment = Annotated[str, StringConstraints(max_length=200, pattern=_ONE_LINE), BeforeValidator(unquote)]
ExternalId = Annotated[Segment, Path(description="Your own id for the customer, percent-encoded.")]


class Given(BaseModel):
    """A request's body."""

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)


class Shown(BaseModel):
    """An answer. It names each value that it shows, so that nothing inside becomes public by accident."""

    model_config = ConfigDict(from_attributes=True, frozen=True)


class Created(Shown):
    id: str


class Refusal(Shown):
    detail: str
