"""What reps told the customers whose question found no answer, with all that points to a person cut out."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sqlmodel import col

from memory.conversations.events import Author, Kind
from memory.conversations.tables import MessageRow
from memory.facts.policies import Policies
from memory.identity.scopes import Operator
from memory.identity.tenants import Tenants
from memory.knowledge.gaps import Unanswered
from memory.knowledge.personal import CompanyDetails, PersonalCheck
from memory.knowledge.taught import TaughtAnswerDraft
from memory.privacy.personal_details import cut, details_of, written_in
from memory.privacy.quoted_copies import REMOVED
from memory.redaction.redact import redact
from memory.store import Memory

REPLIES_IN_EACH = 4


@dataclass(frozen=True)
class RepReply:
    conversation: str
    text: str


def replies_after(memory: Memory, by: Operator, asked: Sequence[Unanswered]) -> list[RepReply]:
    """Return them as they were sent. Private notes are no messages, and so are never among them."""
    return [
        RepReply(one.conversation, row.text)
        for one in asked
        for row in memory.tx.rows(
            MessageRow,
            MessageRow.tenant_id == by.tenant,
            MessageRow.conversation_id == one.conversation,
            MessageRow.author == Author.REP,
            MessageRow.kind == Kind.MESSAGE,
            MessageRow.at >= one.at,
            MessageRow.text != "",
            order=col(MessageRow.seq),
            limit=REPLIES_IN_EACH,
        )
    ]


class Anonymiser:
    def __init__(self, memory: Memory, by: Operator, owners: Collection[str]) -> None:
        tx = memory.tx
        """`owners` are the customers and visitors whose conversations the texts come from."""
        self._region = Tenants(tx).describe(by).region
        self._theirs = details_of(tx, Policies(tx).current(by), self._region, owners)
        self._company, self._check = CompanyDetails(tx, by), PersonalCheck(tx, by)

    def cleaned(self, texts: Sequence[str]) -> list[str]:
        """Cut out secrets, these people's details, any other customer's, and addresses that no article gives."""
        answer_drafts = [
            TaughtAnswerDraft((), self._without_theirs(redact(text, by_staff=True).text)) for text in texts
        ]
        cleaned = {answer_draft: answer_draft.answer for answer_draft in answer_drafts}
        for answer_draft, _, written in self._check.findings(answer_drafts):
            cleaned[answer_draft] = cleaned[answer_draft].replace(written, REMOVED)
        return [cleaned[answer_draft] for answer_draft in answer_drafts]

    def _without_theirs(self, text: str) -> str:
        details = [*self._theirs, *written_in(text, self._region)]
        return cut(text, [one for one in details if one.kind == "name" or self._company.found(one, text, loosely=True)])
