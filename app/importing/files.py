"""A file's bytes, and its text."""

import codecs
from pathlib import Path

from charset_normalizer import from_bytes

from memory.errors import Refused

MAX_BYTES = 100_000_000
# What Excel and Notepad write. Among all encodings, a few accented names are too little to choose by.
USUAL_ENCODINGS = ("utf_8", "utf_16", "cp1252")


def read_bytes(path: Path) -> bytes:
    """It reads no further than the limit, so a pipe will do."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Refused(f"{path}: {error.strerror}.") from error
    if len(data) > MAX_BYTES:
        raise Refused(f"{path} is larger than {MAX_BYTES // 1_000_000} MB. Split it.")
    return data


def as_text(data: bytes, name: str, encoding: str | None = None) -> str:
    try:
        allowed = [codecs.lookup(encoding).name] if encoding else list(USUAL_ENCODINGS)
    except LookupError as error:
        raise Refused(f'"{encoding}" is not an encoding such as utf-8, cp1250 or shift_jis.') from error
    match = from_bytes(data, cp_isolation=allowed, threshold=1.0).best()
    if match is None or "\0" in (text := str(match)):
        raise Refused(f"{name} is not text in {encoding or 'a usual encoding'}. Save it as UTF-8, or pass --encoding.")
    return text.removeprefix("\ufeff")
