"""Replies that reps use again and again: each rep's own, and those that supervisors share with everybody."""

import re
from dataclasses import dataclass

from sqlmodel import col, or_

from handover.desk.notes import checked_text
from handover.desk.tables import SavedReplyRow
from memory.identity.scopes import Role, StaffScope
from memory.kit.errors import Conflict, NotFound, Refused, TooMany
from memory.kit.ids import new_id
from memory.store import Memory

MAX_REPLIES = 500
PLACEHOLDERS = ("customer", "rep", "company")
_SHORTCUT = re.compile(r"[\w-]{1,40}")


@dataclass(frozen=True)
class SavedReply:
    id: str
    shortcut: str
    text: str
    shared: bool


class SavedReplies:
    def __init__(self, memory: Memory) -> None:
        self._tx = memory.tx

    def all(self, by: StaffScope) -> list[SavedReply]:
        return [SavedReply(row.id, row.shortcut, row.text, row.staff_id is None) for row in self._rows(by)]

    def put(self, by: StaffScope, shortcut: str, text: str, *, shared: bool, reply: str | None = None) -> None:
        """Add one, or change the one with the id `reply`."""
        shortcut, text = shortcut.strip().removeprefix("/").lower(), checked_text(text, "A saved reply")
        if not _SHORTCUT.fullmatch(shortcut):
            raise Refused("A shortcut is one word of up to 40 letters, digits and hyphens, such as refund-sent.")
        if unknown := [name for name in re.findall(r"\{(\w+)\}", text) if name not in PLACEHOLDERS]:
            raise Refused(f"Nothing can be filled in for {{{unknown[0]}}}. Use {{customer}}, {{rep}} or {{company}}.")
        self._tx.lock(f"{by.tenant}/saved replies")
        owner = None if shared else by.staff
        _check_role(by, owner)
        if reply and reply not in {row.id for row in self._rows(by)}:
            raise NotFound("It has been changed or deleted since you opened it. Copy your text, and open it again.")
        others = [row for row in self._rows(by) if row.staff_id == owner and row.id != reply]
        if any(row.shortcut == shortcut for row in others):
            raise Conflict(f"There is a saved reply named /{shortcut} already.")
        if len(others) >= MAX_REPLIES:
            raise TooMany(f"There can be {MAX_REPLIES} saved replies. Delete one first.")
        if reply:
            self.remove(by, reply)
        self._tx.add(SavedReplyRow(id=new_id("rpl"), tenant_id=by.tenant, staff_id=owner, shortcut=shortcut, text=text))

    def remove(self, by: StaffScope, reply: str) -> None:
        if (row := next((row for row in self._rows(by) if row.id == reply), None)) is None:
            raise NotFound("There is no such saved reply.")
        _check_role(by, row.staff_id)
        self._tx.delete(SavedReplyRow, col(SavedReplyRow.id) == row.id)

    def _rows(self, by: StaffScope) -> list[SavedReplyRow]:
        usable = or_(col(SavedReplyRow.staff_id).is_(None), SavedReplyRow.staff_id == by.staff)
        ours = SavedReplyRow.tenant_id == by.tenant
        return [*self._tx.rows(SavedReplyRow, ours, usable, order=col(SavedReplyRow.shortcut))]


def _check_role(by: StaffScope, owner: str | None) -> None:
    if owner is None and by.role is Role.REP:
        raise Refused("Only a supervisor or an admin may change the replies that everybody shares.")
