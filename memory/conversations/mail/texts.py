"""The whole text of each mail of which the conversation holds only a part."""

import re
from collections.abc import Sequence
from dataclasses import replace

from sqlmodel import col, select

from memory.conversations.events import Channel, Event
from memory.conversations.mail.mail_log import MailStatus
from memory.conversations.mail.tables import MailRow, MailTextRow
from memory.db.transaction import Transaction
from memory.facts.policies import Policies
from memory.identity.visits import Visit
from memory.kit.errors import NotFound
from memory.kit.ids import new_id
from memory.privacy.quoted_copies import REMOVED, cut_alike
from memory.redaction.redact import redact

_LINK_TOKEN = re.compile(r"eml_[0-9a-f]+\.[\w-]*")


def storable(text: str) -> str:
    """Return a mail's text without control characters, or quoted links of ours, which a reader could press."""
    shown = (c if c.isprintable() or c in "\n\u200c\u200d" else " " * c.isspace() for c in text)
    return _LINK_TOKEN.sub(REMOVED, "".join(shown)).strip()


class WholeText:
    """A mail's text without its secrets. Making one takes time: hold no transaction."""

    def __init__(self, text: str) -> None:
        self.text = redact(storable(text)).text


class MailTexts:
    def __init__(self, tx: Transaction) -> None:
        self._tx = tx

    def keep(self, visit: Visit, heard: Event, given: str, whole: WholeText, *, quotes: bool, note: str = "") -> None:
        """`given` is the part that became the message `heard`. `note` is for the rep, and holds no secret."""
        text = Policies(self._tx).current(visit.scope).without_forbidden(whole.text)
        # The log knows what was asked, and so finds secrets and codes that the mail alone does not show as such.
        text = cut_alike(text, given, heard.text) + note
        if set(text.split()) - set(heard.text.split()) - {REMOVED}:
            self._tx.add(
                MailTextRow(
                    id=new_id("txt"),
                    tenant_id=visit.scope.tenant,
                    owner=visit.scope.owner,
                    conversation_id=visit.conversation,
                    message_id=heard.id,
                    seq=heard.seq,
                    text=text,
                    quotes=quotes,
                    at=self._tx.now,
                )
            )

    def numbers(self, visit: Visit) -> list[int]:
        """Return the numbers of the messages that have one."""
        kept = select(MailTextRow.seq).where(MailTextRow.conversation_id == visit.conversation)
        return sorted(self._tx.session.exec(kept)) if visit.channel is Channel.EMAIL else []

    def open(self, visit: Visit, seq: int) -> str:
        here = (MailTextRow.conversation_id == visit.conversation, MailTextRow.seq == seq)
        if (row := self._tx.first(MailTextRow, *here)) is None:
            raise NotFound("No more is kept of that mail. It may have been erased.")
        return row.text

    def in_full(self, visit: Visit, events: Sequence[Event], most: int) -> list[Event]:
        """Return the events with up to `most` characters of each mail that was left for a person to read."""
        left = select(MailRow.message_id).where(
            MailRow.conversation_id == visit.conversation, MailRow.status == MailStatus.UNANSWERED
        )
        by_mail = visit.channel is Channel.EMAIL
        rows = self._tx.rows(MailTextRow, col(MailTextRow.message_id).in_(left)) if by_mail else ()
        rest = "… (the rest is at the Tellonce desk)"
        texts = {row.message_id: row.text[:most] + rest * (len(row.text) > most) for row in rows}
        return [replace(event, text=texts[event.id]) if event.id in texts else event for event in events]
