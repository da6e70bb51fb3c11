"""Finding a named secret that is given in pieces: "K seven P four", or "ABCD 1234 EFGH"."""

import re
from collections.abc import Iterator

from memory.redaction.digits import NUMBER_WORDS
from memory.redaction.labels import Kind, Message, Secret
from memory.redaction.meanings import meaning
from memory.redaction.vocabulary import LETTER_NAMES, Label

_KINDS = {Label.CODE: Kind.CODE, Label.BANK: Kind.BANK, Label.IDENTITY: Kind.IDENTITY, Label.KEY: Kind.KEY}
_PIECE = re.compile(r"(?<![\w'])[a-z\d]+(?![\w'])")
_JOINER = re.compile(r"[ ,.-]{1,2}")
_GROUP = re.compile(r"[A-Z\d]{4,6}")
_LEAST = 5


def spelled_out(message: Message) -> Iterator[Secret]:
    for pieces in _rows(message):
        start, end = pieces[0].start(), pieces[-1].end()
        letters = [piece for piece in pieces if not piece[0].isdecimal() and piece[0] not in NUMBER_WORDS]
        in_groups = len(pieces) > 2 and all(_GROUP.fullmatch(message.text, *piece.span()) for piece in pieces)
        if not 0 < len(letters) < len(pieces) or not (len(pieces) >= _LEAST or in_groups):
            continue
        if label := message.label(start, end):
            meant = meaning(message, label, start, end, "0" * len(pieces))
            yield from [Secret(start, end, _KINDS[meant], named=True)] if meant in _KINDS else []


def _rows(message: Message) -> Iterator[list[re.Match[str]]]:
    row: list[re.Match[str]] = []
    named = {name.start for name in message.names}
    for piece in _PIECE.finditer(message.folded):
        word = piece[0]
        is_piece = len(word) == 1 or word.isdecimal() or word in NUMBER_WORDS or word in LETTER_NAMES
        is_piece = (is_piece or bool(_GROUP.fullmatch(message.text, *piece.span()))) and piece.start() not in named
        if row and not (is_piece and _JOINER.fullmatch(message.folded, row[-1].end(), piece.start())):
            yield from _trimmed(row)
            row = []
        row += [piece] if is_piece else []
    yield from _trimmed(row)


def _trimmed(row: list[re.Match[str]]) -> list[list[re.Match[str]]]:
    """The sentence may go on with "I", "a" or "y"."""
    while (row and row[-1][0] in ("i", "y", "o", "ese", "te", "be")) or (row and row[-1][0] == "a" and len(row) < 7):
        row = row[:-1]
    return [row] if row else []
