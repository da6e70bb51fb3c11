"""The work of one erasure: deletes rows, blanks messages, and cuts quoted copies out of what stays."""

from collections.abc import Callable, Collection, Sequence

from sqlmodel import col

from memory.audit.reply_notes import NoteKind
from memory.audit.tables import ReplyNoteRow
from memory.conversations.events import Author
from memory.conversations.log import Log
from memory.conversations.mail.tables import MailTextRow
from memory.conversations.tables import CitationRow, ConversationRow, MessageRow, SummaryLineRow
from memory.db.tables import Derived, Owned
from memory.db.transaction import OwnedRow, Transaction
from memory.facts.policy import FieldType, Policy
from memory.facts.tables import FactRow
from memory.identity.scopes import TenantScope
from memory.identity.visits import Visits
from memory.issues.tables import IssueRow, MentionRow, StepRow, TicketRow
from memory.kit.ids import ConversationId, new_id
from memory.privacy.cascade import Cascade, owned_tables
from memory.privacy.journal import Entry
from memory.privacy.quoted_copies import REMOVED, QuotedCopies, is_telling
from memory.procedures.tables import RunRow, SlotRow
from memory.recall import index
from memory.recall.tables import EntryRow
from memory.recall.terms import terms
from memory.records.actions import ActionStatus
from memory.records.built_in import leave_to_staff
from memory.records.tables import ActionRow

ECHOES = "echoes in other items"
_FREE_TEXT = (FieldType.TEXT, FieldType.NAME)


class Scrub:
    def __init__(
        self, tx: Transaction, visits: Visits, log: Log, policy: Policy, tenant: TenantScope, owners: Collection[str]
    ) -> None:
        self._tx = tx
        self._visits = visits
        self._log = log
        self._types = {name: rule.type for name, rule in policy.fields.items()}
        self._tenant = tenant
        self._owners = set(owners)
        self.cascade = Cascade(tx)
        self.blanked: set[str] = set()
        self.cut: set[tuple[str, str]] = set()
        self.left_to_staff = 0
        """How many unfinished actions went from the ledger."""

    def everything(self) -> None:
        customers = [owner for owner in self._owners if owner.startswith("cus_")]
        self.left_to_staff = leave_to_staff(self._tx, self._tenant.tenant, customers)
        conversations = [
            *self.theirs(ConversationRow),
            *self.cascade.among(ConversationRow, ConversationRow.id, self._owners),
        ]
        # A conversation that is still going on keeps its numbering, so that its clients can be told to blank it.
        live = {row.id: row for row in conversations if not row.ended_at}
        for table in owned_tables():
            if table not in (ConversationRow, MessageRow):
                self.cascade.delete_among(table, table.owner, self._owners)
        self.cascade.delete_among(ConversationRow, ConversationRow.id, {row.id for row in conversations} - set(live))
        self.blank({row.id for row in self.cascade.among(MessageRow, MessageRow.conversation_id, live)})
        for row in live.values():
            row.state, row.proof_detail, row.claimed, row.claimed_name, row.half_proved = "", None, None, None, None
            row.erasures += 1

    def items(self, ids: Collection[str], *, topic: str | None = None, request: Collection[str] = ()) -> None:
        """Erase these rows, all that was learnt from those that are messages, their sources and quoted copies."""
        named = self.rows(ids)
        conversations = [row.id for row in named if isinstance(row, ConversationRow)]
        for whole in (row for row in named if isinstance(row, ConversationRow)):
            whole.erasures += 1
        said = [row for row in named if isinstance(row, MessageRow)]
        said += self.cascade.among(MessageRow, MessageRow.conversation_id, conversations)
        spoken = _spoken(said)
        going = [row for row in named if not isinstance(row, MessageRow | ConversationRow)]
        going += self._learnt_from({row.id for row in said})
        going += self._slots_given_in_part(said)
        # A summary outlives its transcript, so it is found by its conversation and not by its source.
        going += [row for row in self.theirs(SummaryLineRow) if row.conversation_id in ids]

        values = [*self._values(going), *([topic] if topic else [])]
        quoted = [text for row in named if _is_quoted(row) for text in _texts(row).values() if is_telling(text)]
        anywhere = QuotedCopies([*values, *self._problems(going)], verbatim=quoted)
        steps = [row.words for row in going if isinstance(row, StepRow) and row.words]

        self._delete([*going, *(row for row in self.theirs(MailTextRow) if anywhere.found_in(row.text))])
        messages = {*(row.id for row in said), *request}
        for row in self.theirs(MessageRow):
            if row.id in self.cascade.sources or anywhere.found_in(row.text):
                messages.add(row.id)
        self.blank(messages)
        self.cascade.delete_among(
            ConversationRow, ConversationRow.id, conversations, col(ConversationRow.ended_at).is_not(None)
        )
        self.cut_quoted_copies(QuotedCopies(values, verbatim=quoted), QuotedCopies((), verbatim=[*values, *quoted]))
        self._cut_unsourced(spoken, QuotedCopies((), verbatim=steps))

    def again(self, entry: Entry) -> None:
        """Repeat an erasure of items on older data, which may hold rows that were gone by the time that it ran."""
        facts = [row.id for row in self.theirs(FactRow) if row.field in entry.fields]
        self.items({*entry.named, *facts})
        listed = self.rows(entry.ids)
        stale = [row for row in self._learnt_from(set(entry.ids)) if row.id not in entry.spared]
        self._delete([*(row for row in listed if not isinstance(row, MessageRow)), *stale])
        self.blank({row.id for row in listed if isinstance(row, MessageRow)})
        # Which words were cut is recorded nowhere, so all of each such text goes.
        for row_id, column in entry.cut:
            for row in self.rows([row_id]):
                self._rewrite(row, column, REMOVED)

    def apart_from(self, others: Collection[str], accounts: Collection[str | None]) -> None:
        """Take out of these owners' rows what they drew from records that they were merged with."""
        theirs = [row for table in owned_tables() for row in self.cascade.among(table, table.owner, others)]
        foreign = {
            row.id for row in theirs if not (isinstance(row, FactRow) and row.account and row.account in accounts)
        }
        lines = [row for row in self.theirs(SummaryLineRow) if row.subject in foreign]
        self._delete([*lines, *self._learnt_from(foreign)])
        citing = {row.message_id for row in self.cascade.among(CitationRow, CitationRow.cited, foreign)}
        self.blank(citing & {row.id for row in self.theirs(MessageRow)})
        spoken = _spoken([row for row in theirs if isinstance(row, MessageRow)])
        own = _spoken(self.theirs(MessageRow))
        for issue in self.theirs(IssueRow):
            if issue.outcome and _was_said(issue.outcome, spoken) and not _was_said(issue.outcome, own):
                self._rewrite(issue, "outcome", REMOVED)

    def quoted(self, replies: Collection[str], words: Collection[str]) -> None:
        """Cut somebody else's details out of these replies, and out of all that repeats them."""
        copies = QuotedCopies((), verbatim=words)
        for row in self.cascade.among(MessageRow, MessageRow.id, replies):
            visit = self._visits.get(self._tenant, ConversationId(row.conversation_id))
            self._log.amend(visit, row.seq, copies.cut_from(row.text))
        self.cut_quoted_copies(copies, copies)

    def spared(self) -> list[str]:
        """Return the rows that stay although their source was blanked."""
        return sorted(row.id for row in self._learnt_from(self.blanked))

    def rows(self, ids: Collection[str]) -> list[Owned]:
        here = self._tenant.tenant
        return [
            row for table in owned_tables() for row in self.cascade.among(table, table.id, ids, table.tenant_id == here)
        ]

    def blank(self, messages: set[str]) -> None:
        """Blank these messages, the replies to them, and every reply that rests on them or on a deleted row."""
        # A model's refused sentence names no source, and may restate any message that the model was shown.
        self.cascade.delete_among(
            ReplyNoteRow, ReplyNoteRow.owner, self._owners, col(ReplyNoteRow.kind) == NoteKind.REFUSED
        )
        cited, own = messages | self.cascade.ids, self.theirs(MessageRow)
        while cited:
            citing = {row.message_id for row in self.cascade.among(CitationRow, CitationRow.cited, cited)}
            due = (citing | {row.id for row in own if row.reply_to in cited} | messages) - self.blanked
            rows = self.cascade.among(MessageRow, MessageRow.id, due, MessageRow.tenant_id == self._tenant.tenant)
            self.blanked |= due
            before = set(self.cascade.ids)
            self.cascade.delete_dependants([row.id for row in rows])
            self._delete([row for row in self._learnt_from(due) if row.handling.restates_source])
            if since := min((row.at for row in rows if row.text), default=None):
                quoting = (col(MailTextRow.quotes).is_(True), col(MailTextRow.at) >= since)
                self.cascade.delete_among(MailTextRow, MailTextRow.owner, self._owners, *quoting)
            self._empty(rows)
            cited = {row.id for row in rows} | (self.cascade.ids - before)

    def _empty(self, rows: Sequence[MessageRow]) -> None:
        rows = sorted((row for row in rows if row.text), key=lambda row: row.seq)
        conversations = sorted({row.conversation_id for row in rows})
        visits = {c: self._visits.get(self._tenant, ConversationId(c)) for c in conversations}
        for row in rows:
            self.cascade.removed[MessageRow.handling.label] += 1
            self._log.amend(visits[row.conversation_id], row.seq, "")

    def _values(self, rows: Sequence[Owned]) -> list[str]:
        # "email" or "es" says nothing of a person by itself, and stands in many an unrelated sentence.
        common = (FieldType.CHOICE, FieldType.LANGUAGE)
        facts = [row for row in rows if isinstance(row, FactRow)]
        reasons = [row.reason for row in facts if row.reason and is_telling(row.reason)]
        given = [row.text for row in rows if isinstance(row, SlotRow) and row.is_free_text]
        return [*(row.value for row in facts if self._types.get(row.field) not in common), *reasons, *given]

    def _slots_given_in_part(self, said: Sequence[MessageRow]) -> list[SlotRow]:
        """An address may be put together from several messages, and its slot names only the last."""
        used = {run.id: [row.text for row in said if row.id in run.request] for run in self.theirs(RunRow)}
        slots = [row for row in self.theirs(SlotRow) if row.is_free_text and used.get(row.run_id)]
        return [row for row in slots if any(map(QuotedCopies([row.text]).found_in, used[row.run_id]))]

    def _problems(self, rows: Sequence[Owned]) -> list[str]:
        titles = {row.id: row.title for row in rows if isinstance(row, IssueRow)}
        return [*titles.values(), *(row.text for row in self.cascade.among(MentionRow, MentionRow.issue_id, titles))]

    def cut_quoted_copies(
        self, copies: QuotedCopies, whole: QuotedCopies, only: Callable[[Owned], bool] = lambda _: True
    ) -> None:
        for table in owned_tables():
            for row in filter(only, self.theirs(table)) if table.handling.texts and table is not MessageRow else ():
                for column, text in _texts(row).items():
                    # Another fact stands for itself: a shared word is no quotation, and a time zone cannot be cut.
                    is_value = isinstance(row, FactRow) and column == "value"
                    if isinstance(row, FactRow) and is_value and self._types.get(row.field) not in _FREE_TEXT:
                        continue
                    self._rewrite(row, column, (whole if is_value else copies).cut_from(text))

    def _cut_unsourced(self, spoken: Sequence[str], steps: QuotedCopies) -> None:
        """A step names only the latest message about it, an outcome names none, and a ticket is no message."""
        for step in self.theirs(StepRow):
            for column, text in (("words", step.words), ("advice", step.advice)):
                if text and _was_said(text, spoken):
                    self._rewrite(step, column, REMOVED)
        for ticket in self.theirs(TicketRow):
            self._rewrite(ticket, "description", steps.cut_from(ticket.description))
            self._rewrite(ticket, "comments", steps.cut_from(ticket.comments))
        for issue in self.theirs(IssueRow):
            if outcome := issue.outcome:
                self._rewrite(issue, "outcome", REMOVED if _was_said(outcome, spoken) else steps.cut_from(outcome))

    def _rewrite(self, row: Owned, column: str, text: str) -> None:
        if not (old := getattr(row, column, None)) or old == text:
            return
        if isinstance(row, SummaryLineRow) or (isinstance(row, FactRow) and (column, text) == ("value", REMOVED)):
            self._delete([row])
            return
        setattr(row, column, text)
        self.cut.add((row.id, column))
        self.cascade.removed[ECHOES] += 1
        self.cascade.delete(SummaryLineRow, col(SummaryLineRow.subject) == row.id)
        for entry in self._tx.rows(EntryRow, EntryRow.subject == row.id):
            joins_texts = entry.kind in (index.ItemKind.FACT, index.ItemKind.DECISION)
            if entry.text != old and not (joins_texts and old in entry.text):
                continue
            # Under a new id, so that an embedding of the old text that is under way finds nowhere to land.
            words = entry.text.replace(old, text)
            anew = {"id": new_id("ent"), "text": words, "terms": " ".join(terms(words)), "model": None, "vector": None}
            self._tx.add(EntryRow.model_validate(entry.model_dump() | anew))
            self._tx.session.delete(entry)
            self._tx.touched.add(index.TOPIC)

    def _learnt_from(self, messages: Collection[str]) -> list[Derived]:
        found = [
            row
            for table in owned_tables()
            if issubclass(table, Derived) and messages
            for row in self.cascade.among(table, table.owner, self._owners, col(table.source).is_not(None))
        ]
        return [row for row in found if row.source in messages]

    def _delete(self, rows: Sequence[Owned]) -> None:
        # An action that is under way must still reach its end, and be sent no second time.
        running = [row for row in rows if isinstance(row, ActionRow) and ActionStatus(row.status).unfinished]
        for row in running:
            self._rewrite(row, "text", REMOVED)
            if not row.record_id:
                self._rewrite(row, "wording", REMOVED)
        kept = {row.id for row in running}
        ids = {t: [row.id for row in rows if isinstance(row, t) and row.id not in kept] for t in owned_tables()}
        for table, listed in ids.items():
            self.cascade.delete_among(table, table.id, listed)

    def theirs(self, table: type[OwnedRow]) -> list[OwnedRow]:
        return self.cascade.among(table, table.owner, self._owners)


def _texts(row: Owned) -> dict[str, str]:
    return {column: text for column in row.handling.texts if (text := getattr(row, column))}


def _is_quoted(row: Owned) -> bool:
    """Others repeat a promise or a decision word for word. A step or a message they may well say for themselves."""
    return not isinstance(row, MessageRow | ConversationRow | StepRow | FactRow)


def _spoken(messages: Sequence[MessageRow]) -> list[str]:
    return [row.text.casefold() for row in messages if row.author != Author.ASSISTANT]


def _was_said(text: str, spoken: Sequence[str]) -> bool:
    return is_telling(text) and any(text.rstrip("…").casefold() in message for message in spoken)
