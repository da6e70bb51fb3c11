"""The conversation log, and the one path by which text enters it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from sqlalchemy import bindparam, update
from sqlmodel import col, select

from memory.conversations.events import MAX_MESSAGE_CHARS, Author, Channel, Event, Expecting, Kind
from memory.conversations.mail.tables import MailTextRow
from memory.conversations.recent import last_by, recent
from memory.conversations.secrets import redact_next, take_code, without_secrets
from memory.conversations.tables import CitationRow, ConversationRow, MessageRow
from memory.db.outbox import JobKind, Outbox
from memory.db.transaction import Transaction, within
from memory.facts.policies import Policies
from memory.facts.speech_masking import SpeechMask
from memory.identity.codes import CodeResult, Codes
from memory.identity.scopes import AnyScope, CustomerScope, Scope, StaffScope
from memory.identity.visits import Visit, Visits
from memory.kit.errors import Conflict, Refused, TooMany
from memory.kit.ids import ConversationId, MessageId, StaffId, TenantId, new_id
from memory.privacy.quoted_copies import cut_alike
from memory.recall.index import Index, ItemKind
from memory.redaction.redact import redact

MAX_EVENTS = 2000
MAX_KEY_CHARS = 100
IDLE = {Channel.EMAIL: timedelta(days=3)}
IDLE_BY_DEFAULT = timedelta(minutes=30)
IDLE_WITH_A_PERSON = timedelta(days=1)
_SETTLE = (
    update(MessageRow)
    .where(
        col(MessageRow.id) == bindparam("message"), col(MessageRow.text) == bindparam("words"), col(MessageRow.pending)
    )
    .values(pending=False)
)
_UNSTORABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff]")


@dataclass(frozen=True)
class Pending:
    """A message that was acknowledged and awaits its turn."""

    event: Event
    code_result: CodeResult | None
    staff: StaffId | None


class Log:
    def __init__(
        self,
        tx: Transaction,
        visits: Visits,
        codes: Codes,
        policies: Policies,
        index: Index,
        outbox: Outbox,
        speech_mask: SpeechMask,
    ) -> None:
        self._tx = tx
        self._visits = visits
        self._codes = codes
        self._policies = policies
        self._index = index
        self._outbox = outbox
        self._speech_mask = speech_mask
        self._appended: list[MessageRow] = []
        self._cited: dict[str, Sequence[str]] = {}

    def hear(
        self, visit: Visit, text: str, key: str, confidence: float | None = None, *, redacted: bool = False
    ) -> Event:
        """Log a customer's message. A one-time code in it is checked here and goes no further.

        `redacted` says that the channel has taken a secret out already.
        """
        if repeated := self._with_key(visit, key):
            return repeated
        given = self._admit(visit, text)
        text, result = self._codes.call_ins.take(visit, given)
        if not result:
            text, result = take_code(self._tx, self._codes, visit, text)
        if result:
            visit = self._visits.again(visit)
        row = self._append(visit, Kind.MESSAGE, Author.CUSTOMER, self._redacted(visit, Author.CUSTOMER, text))
        row.key, row.pending, row.code_result, row.confidence = key, True, result, confidence
        row.redacted = redacted or row.text != given
        return _event(row)

    def hear_rep(
        self,
        visit: Visit,
        by: StaffScope | str,
        text: str,
        key: str,
        *,
        after_end: bool = False,
        as_written: bool = False,
    ) -> Event:
        """Log what a rep, or another of the company's agents with the given name, said to the customer.

        `as_written` is for a rep who has seen what would be removed, and keeps it. The policy still holds.
        """
        if repeated := self._with_key(visit, key):
            return repeated
        # A rep may still answer somebody who has left: the words then go out as a follow-up.
        given = self._admit(replace(visit, ended_at=None) if after_end else visit, text)
        policy = self._policies.current(visit.scope)
        text = policy.without_forbidden(given) if as_written else self._redacted(visit, Author.REP, given)
        row = self._append(visit, Kind.MESSAGE, Author.REP, text)
        row.name, row.staff_id = (by.name, by.staff) if isinstance(by, StaffScope) else (by, None)
        row.key, row.pending, row.redacted = key, True, text != given
        return _event(row)

    def preview_rep(self, visit: Visit, text: str, key: str) -> tuple[str, str, str] | None:
        """Return a rep's words as written, as redacted, and with only the policy applied. None once they are logged."""
        if self._with_key(visit, key):
            return None
        text, policy = self._admit(replace(visit, ended_at=None), text), self._policies.current(visit.scope)
        left = [policy.without_forbidden(one) for one in (redact_next(self._tx, visit, Author.REP, text).text, text)]
        if visit.channel is Channel.PHONE:
            left = [self._speech_mask.masked(visit.scope, one) for one in left]
        return text, left[0], left[1]

    def reply(
        self,
        visit: Visit,
        message: MessageId,
        text: str,
        *,
        to: MessageId | None,
        sources: Sequence[str] = (),
        expecting: Expecting = Expecting.ANYTHING,
        took: timedelta | None = None,
        as_notice: bool = False,
    ) -> None:
        """A notice is in nobody's voice, so it can stand in a conversation that a rep holds."""
        row = self._append(visit, Kind.MESSAGE, Author.SYSTEM if as_notice else Author.ASSISTANT, text, message)
        row.reply_to, row.expecting = to, expecting
        row.took_ms = None if took is None else round(min(took, IDLE_WITH_A_PERSON).total_seconds() * 1000)
        self._cited[message] = list(dict.fromkeys(sources))
        for cited in self._cited[message]:
            self._tx.add(CitationRow(id=new_id("cit"), tenant_id=row.tenant_id, message_id=message, cited=cited))

    def name_file(self, visit: Visit, by: StaffScope | str | None, name: str, key: str) -> Event:
        """Log that a rep, or with None the customer, sent a file. It causes no turn."""
        if repeated := self._with_key(visit, key):
            return repeated
        given = self._admit(visit, name)
        name = self._policies.current(visit.scope).without_forbidden(redact(given).text)
        row = self._append(visit, Kind.FILE, Author.CUSTOMER if by is None else Author.REP, name)
        row.name, row.staff_id = (by.name, by.staff) if isinstance(by, StaffScope) else (by or "", None)
        row.key, row.redacted = key, name != given
        return _event(row)

    def mark(self, visit: Visit, kind: Kind, name: str = "") -> None:
        self._append(visit, kind, Author.SYSTEM, "").name = name

    def amend(self, visit: Visit, seq: int, text: str) -> None:
        """Rewrite a message in place, and tell the clients that have already shown it."""
        here = MessageRow.conversation_id == visit.conversation
        if (row := self._tx.first(MessageRow, here, MessageRow.seq == seq)) is None or row.text == text:
            return
        row.text, row.pending, row.redacted = text, row.pending and bool(text), row.redacted and bool(text)
        if self._index.drop(row.id) and text:
            self.make_searchable(visit, _event(row))
        if not visit.ended_at:
            self._append(visit, Kind.AMENDED, Author.SYSTEM, "").amends = seq
        self._outbox.add_purge(visit.scope)

    def reword(self, visit: Visit, reply: Event, text: str) -> None:
        """Give a reply other words for the same sources. Nothing is taken out, so there is nothing to purge."""
        if row := self._tx.find(visit.scope, MessageRow, reply.id):
            row.text = text
            self._append(visit, Kind.AMENDED, Author.SYSTEM, "").amends = row.seq

    def uncite(self, reply: Event) -> None:
        """None of it was heard, so it told of nothing."""
        self._tx.delete(CitationRow, col(CitationRow.message_id) == reply.id)

    def retract(self, visit: Visit, seqs: Sequence[int]) -> None:
        """Tell clients to blank messages that are no longer in this conversation."""
        for seq in seqs:
            self._append(visit, Kind.AMENDED, Author.SYSTEM, "").amends = seq

    def end(self, visit: Visit) -> None:
        row = self._visits.row(visit.scope, visit.conversation)
        if not row.ended_at:
            self.mark(visit, Kind.ENDED)
            row.ended_at = self._tx.now
            self._outbox.add(visit.scope, JobKind.CLOSE_CONVERSATION, visit.conversation)

    def events(self, visit: Visit, after: int = 0) -> list[Event]:
        here = MessageRow.conversation_id == visit.conversation
        rows = self._tx.rows(MessageRow, here, MessageRow.seq > after, order=col(MessageRow.seq))
        cited: dict[str, list[str]] = defaultdict(list)
        if replies := [row.id for row in rows if row.author == Author.ASSISTANT]:
            for citation in self._tx.rows(CitationRow, col(CitationRow.message_id).in_(replies)):
                cited[citation.message_id].append(citation.cited)
        # An amendment holds no text of its own, so that each text is stored, and erased, in one place.
        amended = [row.amends for row in rows if row.amends]
        texts = (
            {r.seq: r.text for r in self._tx.rows(MessageRow, here, col(MessageRow.seq).in_(amended))}
            if amended
            else {}
        )
        return [_event(row, cited[row.id], texts.get(row.amends or 0)) for row in rows]

    def without_secrets(self, visit: Visit, events: Sequence[Event]) -> list[Event]:
        """Return the messages among these as a language model may see them: a rep can send a secret as written."""
        return without_secrets(self._tx, visit, events)

    def holds_a_secret(self, visit: Visit, message: str) -> bool:
        if (row := self._tx.find(visit.scope, MessageRow, message)) is None or row.author != Author.REP:
            return False
        there = replace(visit, conversation=ConversationId(row.conversation_id))
        around = self.without_secrets(there, self.events(there))
        return any(one.id == row.id and one.text != row.text for one in around)

    def message(self, scope: Scope, message: str) -> Event | None:
        """Return None once the message has been erased or has expired."""
        row = self._tx.find(scope, MessageRow, message)
        return _event(row) if row and row.text else None

    def last_reply(self, visit: Visit) -> Event | None:
        row = last_by(self._tx, visit, {Author.ASSISTANT})
        return _event(row, [one.cited for one in self._tx.rows_cached(CitationRow, message_id=row.id)]) if row else None

    def last_words(self, visit: Visit) -> str:
        """Return the text of the last reply, without the cost of its sources."""
        row = last_by(self._tx, visit, {Author.ASSISTANT})
        return row.text if row else ""

    def goes_on_after(self, visit: Visit, event: Event) -> bool:
        return self._visits.row(visit.scope, visit.conversation).last_seq > event.seq

    def is_blank(self, visit: Visit) -> bool:
        """Whether all its words have been erased."""
        return not self._tx.first(MessageRow, MessageRow.conversation_id == visit.conversation, MessageRow.text != "")

    def is_settled(self, visit: Visit) -> bool:
        """Turns are taken in order, so the latest events tell whether any message awaits one."""
        return not any(row.pending for row in recent(self._tx, visit))

    def new_events(self) -> dict[str, list[Event]]:
        """Return what this transaction added to each conversation, unless it also changed what was there."""
        news: dict[str, list[Event]] = defaultdict(list)
        if not self._tx.session.has_deleted and not any(row.amends for row in self._appended):
            for row in self._appended:
                news[row.conversation_id].append(_event(row, self._cited.get(row.id, ())))
        return news

    def last_cited(self, scope: Scope, among: Sequence[str]) -> str | None:
        """Return whichever of these sources the assistant last spoke of to this person."""
        replies = select(CitationRow.cited).join(MessageRow, col(MessageRow.id) == CitationRow.message_id)
        citing = replies.where(within(scope, MessageRow), col(CitationRow.cited).in_(among))
        return self._tx.session.exec(citing.order_by(col(MessageRow.at).desc()).limit(1)).first()

    def next_pending(self, visit: Visit) -> Pending | None:
        waiting = self._tx.rows_cached(MessageRow, "seq", 1, conversation_id=visit.conversation, pending=True)
        return next(map(_pending, waiting), None)

    def any_pending(self, by: AnyScope, messages: Sequence[str]) -> bool:
        named = (MessageRow.tenant_id == by.tenant, col(MessageRow.id).in_(messages))
        return bool(self._tx.count(MessageRow, *named, col(MessageRow.pending)))

    def claim(self, pending: Pending) -> bool:
        """Take the turn. False means that it was taken already, or that the message was amended or erased since."""
        if row := next((row for row in self._appended if row.id == pending.event.id), None):
            row.pending = False
            return True
        same = {"message": pending.event.id, "words": pending.event.text}
        return bool(self._tx.session.connection().execute(_SETTLE, same).rowcount)

    def reopen_turns(self, visit: Visit, messages: Sequence[Event]) -> None:
        """Have messages answered that were only listened to. A code among them has been dealt with."""
        for message in messages:
            if (row := self._tx.find(visit.scope, MessageRow, message.id)) and not row.code_result:
                self._index.drop(row.id)
                row.pending = True

    def make_searchable(self, visit: Visit, event: Event) -> None:
        self._index.put(
            visit.scope,
            event.id,
            ItemKind.MESSAGE,
            event.text,
            at=event.at,
            conversation=event.conversation,
            seq=event.seq,
            speaker=event.name,
        )

    def abandoned(self, for_at_least: timedelta) -> list[tuple[TenantId, ConversationId, Channel]]:
        """Return the conversations with a turn that some process acknowledged and did not finish."""
        its_own = select(ConversationRow.channel).where(ConversationRow.id == MessageRow.conversation_id)
        stale = select(MessageRow.tenant_id, MessageRow.conversation_id, its_own.scalar_subquery()).distinct()
        found = self._tx.session.exec(
            stale.where(col(MessageRow.pending), MessageRow.at <= self._tx.now - for_at_least)
        )
        return [(TenantId(tenant), ConversationId(one), Channel(channel)) for tenant, one, channel in found]

    def idle(self) -> list[tuple[TenantId, ConversationId, timedelta]]:
        """Return the open conversations that have been quiet for longer than their channel allows, and for how long."""
        quiet = (col(ConversationRow.ended_at).is_(None), ConversationRow.last_at < self._tx.now - IDLE_BY_DEFAULT)
        return [
            (row.tenant, ConversationId(row.id), self._tx.now - row.last_at)
            for row in self._tx.rows(ConversationRow, *quiet)
            if self._tx.now - row.last_at > IDLE.get(Channel(row.channel), IDLE_BY_DEFAULT)
        ]

    def _admit(self, visit: Visit, text: str) -> str:
        if visit.ended_at:
            raise Conflict("This conversation has ended. Start a new one.")
        if len(text) > MAX_MESSAGE_CHARS:
            raise Refused(f"That message has {len(text):,} characters, and the limit is {MAX_MESSAGE_CHARS:,}.")
        if not (text := _UNSTORABLE.sub("", text).strip()):
            raise Refused("That message is empty.")
        if self._visits.row(visit.scope, visit.conversation).last_seq >= MAX_EVENTS:
            raise TooMany(f"This conversation has reached its limit of {MAX_EVENTS:,} messages. Start a new one.")
        return text

    def _redacted(self, visit: Visit, author: Author, text: str) -> str:
        redacted = redact_next(self._tx, visit, author, text)
        if redacted.earlier is not None and (earlier := last_by(self._tx, visit, {author})):
            for whole in self._tx.rows(MailTextRow, MailTextRow.message_id == earlier.id):
                whole.text = cut_alike(whole.text, earlier.text, redacted.earlier)
            earlier.redacted = True
            self.amend(visit, earlier.seq, redacted.earlier)
        return self._policies.current(visit.scope).without_forbidden(redacted.text)

    def _with_key(self, visit: Visit, key: str) -> Event | None:
        if not 0 < len(key) <= MAX_KEY_CHARS or not key.isprintable():
            raise Refused(f"A message's key must be 1 to {MAX_KEY_CHARS} printable characters.")
        return next(map(_event, self._tx.rows_cached(MessageRow, conversation_id=visit.conversation, key=key)), None)

    def _append(self, visit: Visit, kind: Kind, author: Author, text: str, message: str | None = None) -> MessageRow:
        conversation = self._visits.row(visit.scope, visit.conversation)
        if visit.channel is Channel.PHONE and author in (Author.ASSISTANT, Author.REP):
            text = self._speech_mask.masked(visit.scope, text)
        if isinstance(visit.scope, CustomerScope) and kind in (Kind.MESSAGE, Kind.FILE):
            if visit.scope.confined_to and not conversation.confined:
                conversation.off_record = True
            elif visit.scope.aside:
                conversation.owner = visit.scope.owner
        conversation.last_seq += 1
        conversation.last_at = self._tx.now
        self._tx.touched.add(visit.conversation)
        row = MessageRow(
            id=message or new_id("msg"),
            tenant_id=visit.scope.tenant,
            owner=visit.scope.owner,
            conversation_id=visit.conversation,
            seq=conversation.last_seq,
            at=self._tx.now,
            kind=kind,
            author=author,
            text=text,
            expecting=Expecting.ANYTHING,
        )
        self._appended.append(row)
        return self._tx.add(row)


def _pending(row: MessageRow) -> Pending:
    result = CodeResult(row.code_result) if row.code_result else None
    return Pending(_event(row), result, StaffId(row.staff_id) if row.staff_id else None)


def _event(row: MessageRow, sources: Sequence[str] = (), text: str | None = None) -> Event:
    return Event(
        id=MessageId(row.id),
        conversation=ConversationId(row.conversation_id),
        seq=row.seq,
        at=row.at,
        kind=Kind(row.kind),
        author=Author(row.author),
        text=text or row.text,
        name=row.name,
        key=row.key,
        reply_to=MessageId(row.reply_to) if row.reply_to else None,
        amends=row.amends,
        expecting=Expecting(row.expecting),
        sources=tuple(sorted(sources)),
        confidence=row.confidence,
        redacted=row.redacted,
    )
