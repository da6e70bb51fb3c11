"""The request and response schemas that several set-up routes share."""

import difflib
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated

from fastapi import Body, Path, Query, Request
from pydantic import AfterValidator, BaseModel, ConfigDict

from app.importing.files import Upload
from memory.kit.errors import Refused

_ONE_LINE = r"^[^\x00-\x1f]*$"
_FIELDS = {
    r'Name the right one with --map "[^"]*"': "Choose the right one under Columns",
    r'(pass|leave its column out with) --map "[^"]*"': "leave its column out",
    r"Pass --date-order dmy or --date-order mdy": "Set the order of dates under Options",
    r"--date-order": "the order of dates under Options",
    r"Pass --decimal point or --decimal comma": "Set the decimal mark under Options",
    r"with --sheet": "under Options",
    r"with --closed STATUS": "under Options",
    r"pass --region": "set the country under Options",
    r"^--region": "The country",
    r"name its encoding:": "choose its encoding under Options:",
    r"--encoding ": "",
}

Short = Annotated[str, Body(max_length=320, embed=True)]
Id = Annotated[str, Path(pattern=r"^[a-z]+_[0-9a-f]{1,64}$")]
Option = Annotated[str, Query(max_length=300, pattern=_ONE_LINE)]


def storable(text: str) -> str:
    if "\0" in text:
        raise ValueError("it holds a character that cannot be stored")
    return text.encode(errors="replace").decode()


Text = Annotated[str, AfterValidator(storable)]


class Given(BaseModel):
    model_config = ConfigDict(extra="forbid", str_max_length=500_000)


async def uploaded(request: Request, name: str) -> Upload:
    """Call it once the role has been checked, so that a stranger's body is never read."""
    return Upload(name or "The file", await request.body())


def difference(before: str, after: str) -> Sequence[str]:
    """Return the lines of a unified diff, without its heading."""
    return list(difflib.unified_diff(before.splitlines(), after.splitlines(), lineterm="", n=2))[2:]


def form_words(message: str) -> str:
    """An import's remedies name the command line's options, and the console's forms have fields for them."""
    for option, field in _FIELDS.items():
        message = re.sub(option, field, message)
    return message


@contextmanager
def in_form_words() -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise Refused(form_words(str(refusal))) from refusal
