"""Takes a person's details out of what staff keep for everybody: taught answers, drafts, cases and playbooks."""

from collections.abc import Sequence
from datetime import datetime
from typing import TYPE_CHECKING

from sqlmodel import col, select

from memory.audit.change_log import ChangeLog
from memory.audit.tables import ChangeRow
from memory.config.tables import CaseRow, DraftEntryRow
from memory.conversations.log import Log
from memory.conversations.tables import CitationRow, MessageRow
from memory.db.transaction import Transaction
from memory.facts.policies import Policies
from memory.identity.scopes import TenantScope
from memory.identity.visits import Visits
from memory.knowledge.index_cache import begin_change
from memory.knowledge.personal import CompanyDetails, PersonalCheck
from memory.knowledge.tables import EditionRow, PlaybookRow, TaughtRow
from memory.knowledge.taught import TaughtAnswerDraft, beginning
from memory.privacy.cascade import Cascade
from memory.privacy.personal_details import Detail, cut
from memory.privacy.quoted_sentences import QuotedSentences
from memory.privacy.scrub import Scrub

if TYPE_CHECKING:
    from memory.store import Memory

AUTHOR = "privacy"
UNCHECKED = "unchecked"
"""The stamp that the upgrade leaves for a tenant whose answers were taught without a check."""


class SetupCopies:
    def __init__(self, tx: Transaction, visits: Visits, log: Log, tenant: TenantScope, walk: Cascade) -> None:
        """What is taken out is counted in `walk`."""
        self._tx, self._visits, self._log, self._tenant, self._walk = tx, visits, log, tenant, walk
        self._company = CompanyDetails(tx, tenant)

    def erase(self, details: Sequence[Detail], sayings: QuotedSentences) -> None:
        """A case or an answer that names them was written about them, so it goes whole. Of questions, only theirs."""
        self._erase_cases(details, sayings)
        if not details:
            return
        tx, tenant = self._tx, self._tenant.tenant
        texts = select(TaughtRow.id, TaughtRow.questions, TaughtRow.answer, TaughtRow.at)
        for row_id, questions, answer, at in tx.session.exec(texts.where(TaughtRow.tenant_id == tenant)).all():
            asked = sayings.asked_any(questions.splitlines(), at)
            if self._names(details, f"{questions}\n{answer}", at, asked) and (taught := tx.get(TaughtRow, row_id)):
                self._cut_taught(taught, details)
        for draft in tx.rows(DraftEntryRow, DraftEntryRow.tenant_id == tenant, DraftEntryRow.kind == "answer"):
            asked = sayings.asked_any(draft.title.splitlines(), draft.at)
            if self._names(details, f"{draft.title}\n{draft.text}", draft.at, asked):
                self._cut_draft(draft, details)
        for playbook in tx.rows(PlaybookRow, PlaybookRow.tenant_id == tenant):
            if self._names(details, playbook.text, playbook.at):
                # Its rule still binds the account's other people.
                playbook.text = cut(playbook.text, self._among(details, playbook.text))
                self._walk.removed[PlaybookRow.handling.label] += 1
        for change in tx.rows(
            ChangeRow, ChangeRow.tenant_id == tenant, col(ChangeRow.area).in_(["knowledge", "cases"])
        ):
            if self._names(details, change.summary, change.at):
                change.summary = cut(change.summary, details)

    def check_taught(self) -> None:
        rows = self._tx.rows(TaughtRow, TaughtRow.tenant_id == self._tenant.tenant)
        answer_drafts = {row.id: TaughtAnswerDraft(tuple(row.questions.splitlines()), row.answer) for row in rows}
        findings = list(PersonalCheck(self._tx, self._tenant).findings(list(answer_drafts.values())))
        for row in rows:
            details = [detail for answer_draft, detail, _ in findings if answer_draft == answer_drafts[row.id]]
            if any(detail.since is None or detail.since <= row.at for detail in details):
                self._cut_taught(row, details)

    def _erase_cases(self, details: Sequence[Detail], sayings: QuotedSentences) -> None:
        # The number of a made-up order says nothing of the real order that has it too.
        personal = [detail for detail in details if detail.kind != "reference"]
        for case in self._tx.rows(CaseRow, CaseRow.tenant_id == self._tenant.tenant):
            if self._names(personal, case.text, case.at) or sayings.found_in(case.text, case.at):
                self._walk.delete(CaseRow, col(CaseRow.id) == case.id)
                self._cut_changes(f'"{case.name}"')
                self._note("cases", "Deleted a case that named or quoted an erased person")

    def _names(self, details: Sequence[Detail], text: str, written_at: datetime, loosely: bool = False) -> bool:
        """What was written before a person was known is not about them, whatever name or number they took."""
        known = (one for one in details if one.since is None or one.since <= written_at)
        return any(self._company.found(one, text, loosely=loosely) for one in known)

    def _cut_taught(self, row: TaughtRow, details: Sequence[Detail]) -> None:
        begin_change(self._tx, self._tenant.tenant, "taught")
        details = self._among(details, f"{row.questions}\n{row.answer}")
        answer, (row.questions, row.vectors) = cut(row.answer, details), _without(row.questions, row.vectors, details)
        if answer != row.answer:
            self._cut_changes(beginning(row.answer))
            self._cut_replies(row, details)
        if (answer != row.answer or not row.questions) and row.withdrawn_at is None:
            row.withdrawn_by, row.withdrawn_at = AUTHOR, self._tx.now
            self._note("knowledge", f"Withdrew the answer {row.id}, which held a person's details")
        row.answer = answer
        self._walk.removed[TaughtRow.handling.label] += 1

    def _cut_draft(self, row: DraftEntryRow, details: Sequence[Detail]) -> None:
        begin_change(self._tx, self._tenant.tenant, "draft")
        details = self._among(details, f"{row.title}\n{row.text}")
        row.title, row.vectors = _without(row.title, row.vectors, details)
        if row.text and (not row.title or cut(row.text, details) != row.text):
            self._cut_changes(beginning(row.text))
            self._tx.session.delete(row)
            self._note("knowledge", "Took an answer out of the draft, which held a person's details")
        self._walk.removed[DraftEntryRow.handling.label] += 1

    def _among(self, details: Sequence[Detail], text: str) -> list[Detail]:
        return [detail for detail in details if self._company.found(detail, text, loosely=True)]

    def _cut_replies(self, row: TaughtRow, details: Sequence[Detail]) -> None:
        """Others have been told the answer, and may have it among their steps and summaries."""
        told = [citation.message_id for citation in self._tx.rows(CitationRow, CitationRow.cited == row.id)]
        owners = {reply.owner for reply in self._walk.among(MessageRow, MessageRow.id, told)}
        policy = Policies(self._tx).current(self._tenant)
        written = [found[0] for detail in details for found in detail.loose_pattern.finditer(row.answer)]
        Scrub(self._tx, self._visits, self._log, policy, self._tenant, owners).quoted(told, written)

    def _cut_changes(self, quoted: str) -> None:
        """The log quotes the beginning of an answer, which may end in the middle of a detail."""
        holding = col(ChangeRow.summary).contains(quoted, autoescape=True)
        for change in self._tx.rows(ChangeRow, ChangeRow.tenant_id == self._tenant.tenant, holding):
            change.summary = change.summary.replace(quoted, '"…"')

    def _note(self, area: str, summary: str) -> None:
        ChangeLog(self._tx).add(self._tenant, area, summary, author=AUTHOR)


def check_older_answers(memory: "Memory") -> None:
    """Withdraw, once, the personal answers among those that an earlier release let through."""
    for stamp in memory.tx.rows(EditionRow, EditionRow.stamp == UNCHECKED):
        tenant = memory.tenants.with_id(stamp.tenant)
        SetupCopies(memory.tx, memory.visits, memory.log, tenant, Cascade(memory.tx)).check_taught()
        memory.tx.delete(EditionRow, col(EditionRow.id) == stamp.id)


def _without(questions: str, vectors: bytes, details: Sequence[Detail]) -> tuple[str, bytes]:
    lines = questions.splitlines()
    size = len(vectors) // max(len(lines), 1)
    kept = [place for place, line in enumerate(lines) if cut(line, details) == line]
    return "\n".join(lines[n] for n in kept), b"".join(vectors[n * size : (n + 1) * size] for n in kept)
