"""A record of erasures by id alone, kept outside the database so that a restore can repeat them."""

import os
from datetime import datetime
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from memory.errors import Refused
from memory.ids import TenantId

JOURNAL_FILE = "erasures.jsonl"
Extent = Literal["items", "memory", "memory_and_card"]


class Entry(BaseModel):
    receipt: str
    tenant: TenantId
    extent: Extent
    owners: list[str]
    ids: list[str] = []
    asked_at: datetime


class Journal:
    def __init__(self, path: Path) -> None:
        self.path = path

    def append(self, entry: Entry) -> None:
        """Called before the erasure commits: an entry too many is harmless, and one too few is not."""
        with self.path.open("a", encoding="utf-8") as file:
            # The leading line break keeps this entry apart from one that a crash cut short.
            file.write(f"\n{entry.model_dump_json()}")
            file.flush()
            os.fsync(file.fileno())

    def entries(self) -> list[Entry]:
        lines = self.path.read_text(encoding="utf-8").splitlines() if self.path.exists() else []
        entries = []
        for number, line in enumerate(lines, 1):
            # A line without its closing brace was cut short by a crash, so its erasure never committed.
            if line.rstrip().endswith("}"):
                try:
                    entries.append(Entry.model_validate_json(line))
                except ValidationError as error:
                    raise Refused(f"{self.path}, line {number}: this is not an erasure entry.") from error
        return entries
