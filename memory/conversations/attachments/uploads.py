"""Decides by its content alone what a file is, and whether it may be kept."""

import codecs
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace

import puremagic

from memory.kit.errors import Refused
from memory.redaction.columns import redact_file

MAX_FILE_BYTES = 10_000_000
MAX_TEXT_BYTES = 100_000
MAX_NAME_CHARS = 100
TEXT = "text/plain"
EXTENSIONS = {
    "image/png": ("png",),
    "image/jpeg": ("jpg", "jpeg"),
    "image/gif": ("gif",),
    "image/webp": ("webp",),
    "image/heic": ("heic",),
    "image/heif": ("heic", "heif"),
    "application/pdf": ("pdf",),
    "video/mp4": ("mp4",),
    "video/quicktime": ("mov",),
    TEXT: ("txt", "log"),
}
"""A name ends in one of its type's extensions, so that no computer opens the file as anything else."""
_CONTROL = re.compile("[\x00-\x08\x0b\x0e-\x1a\x1c-\x1f]")


@dataclass(frozen=True)
class Upload:
    name: str
    media_type: str
    content: bytes = field(repr=False)

    @property
    def text(self) -> str:
        """Empty for any but a text file."""
        return decoded[0] if self.media_type == TEXT and (decoded := _as_text(self.content)) else ""


def inspect(name: str, content: bytes, *, as_written: bool = False) -> Upload:
    """Return the file as it will be kept. Text is redacted as a message is, which takes time: hold no transaction."""
    if not content:
        raise Refused("That file is empty.")
    if len(content) > MAX_FILE_BYTES:
        raise Refused(f"A file can have at most {MAX_FILE_BYTES // 10**6} MB.")
    if _as_text(content) and not content.startswith(b"%PDF-"):
        if len(content) > MAX_TEXT_BYTES:
            raise Refused(f"A text file can have at most {MAX_TEXT_BYTES // 1000} kB. Send the part that matters.")
        upload = Upload(_named(name, TEXT), TEXT, content)
        return upload if as_written else with_text_cut(upload, redact_file)
    with suppress(puremagic.PureError):
        for match in puremagic.magic_string(content):
            if match.mime_type in EXTENSIONS and match.mime_type != TEXT:
                return Upload(_named(name, match.mime_type), match.mime_type, content)
    raise Refused("That kind of file cannot be sent. Send a picture, a PDF, an MP4 or MOV video, or plain text.")


def with_text_cut(upload: Upload, cut: Callable[[str], str]) -> Upload:
    """Return a text file without what `cut` takes out, and any other as it is."""
    if upload.media_type != TEXT or (decoded := _as_text(upload.content)) is None:
        return upload
    text, encoding = decoded
    return replace(upload, content=cut(text).encode(encoding, errors="replace"))


def _as_text(content: bytes) -> tuple[str, str] | None:
    """Latin-1 stands for any older encoding: it gives every byte back as it came, and digits are the same in all."""
    wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if wide else ("utf-8", "latin-1"):
        with suppress(UnicodeDecodeError):
            text = content.decode(encoding)
            return None if _CONTROL.search(text) else (text, encoding)
    return None


def _named(given: str, media_type: str) -> str:
    # Marks that turn the direction of writing, which can disguise an extension, are not printable.
    name = "".join(c for c in re.split(r"[/\\]", given)[-1] if c.isprintable()).strip(" .") or "file"
    stem, _, extension = name.rpartition(".")
    if not stem or extension.lower() not in EXTENSIONS[media_type]:
        stem, extension = name, EXTENSIONS[media_type][0]
    return f"{stem[:MAX_NAME_CHARS]}.{extension}"
