"""A file's bytes, and its text."""

from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from memory.kit.errors import Refused

MAX_BYTES = 100_000_000


@dataclass(frozen=True)
class Upload:
    """A file that came through the console."""

    name: str
    data: bytes = field(repr=False)

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix

    def __str__(self) -> str:
        return self.name


Export = Path | Upload


def read_bytes(path: Export) -> bytes:
    """It reads no further than the limit, so a pipe will do."""
    if isinstance(path, Upload):
        return path.data
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Refused(f"{path}: {error.strerror}.") from error
    if len(data) > MAX_BYTES:
        raise Refused(f"{path} is larger than {MAX_BYTES // 1_000_000} MB. Split it.")
    return data


def as_text(data: bytes, name: str, encoding: str | None = None) -> str:
    """A guess at the encoding could spoil a name without a word of warning, so none is made."""
    try:
        return data.decode(encoding or "utf-8").removeprefix("\ufeff")
    except LookupError as error:
        raise Refused(f'"{encoding}" is not an encoding such as utf-8, cp1252 or shift_jis.') from error
    except UnicodeError as error:
        raise Refused(
            f"{name} is not text in {encoding or 'UTF-8'}. Save it as UTF-8, or name its encoding: Excel's plain CSV "
            "needs --encoding cp1252 in western countries, and its Unicode Text --encoding utf-16."
        ) from error
