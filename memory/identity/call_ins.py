"""Call-in codes: shown in a verified chat, and given on a call to prove the caller and go on from that chat.

A code is derived from the installation's secret, so it is in no table. It is as strong as the chat's own verification,
and lasts for the call even if the chat's site token expires.
"""

import hmac
import re
from dataclasses import dataclass
from datetime import datetime, timedelta

import phonenumbers
from sqlmodel import col

from memory.conversations.events import Author, Channel, Expecting
from memory.conversations.tables import MessageRow
from memory.db.transaction import Transaction
from memory.identity.attempts import FAILURE_LIMITS, Attempts, CodeResult
from memory.identity.customers import Customers
from memory.identity.scopes import CustomerScope, TenantScope
from memory.identity.tables import CallInRow, ChallengeRow, TenantRow
from memory.identity.visits import Proof, Visit, Visits
from memory.kit.errors import Refused, TooMany
from memory.kit.ids import ConversationId, new_id
from memory.redaction.awaited_codes import candidates, of_length, without

DIGITS = 8
LIFETIME = timedelta(minutes=10)
ISSUING_LIMITS = ((10, timedelta(hours=1)), (30, timedelta(days=1)))
# A guess is tried against every code that is live, and a guesser can change their number, so all calls share a count.
TENANT_FAILURE_LIMITS = ((100, timedelta(hours=1)), (500, timedelta(days=1)))

# As a first key, 0 asks for a person, and 1 and 2 answer a question.
_LOWEST = 3 * 10 ** (DIGITS - 1)
_NAMED = re.compile(r"\b(call.in|chat) code\b|\bcode\b[^.\d]{0,30}\bchat\b", re.IGNORECASE)


@dataclass(frozen=True)
class CallIn:
    code: str
    expires_at: datetime


class CallIns:
    def __init__(self, tx: Transaction, visits: Visits, customers: Customers) -> None:
        self._tx = tx
        self._visits = visits
        self._customers = customers

    def issue(self, chat: Visit) -> CallIn:
        """Return the chat's live code, making one if it has none."""
        if not isinstance(chat.scope, CustomerScope) or chat.channel is not Channel.CHAT or chat.ended_at:
            raise Refused("A call-in code is given only in an open chat in which you have proved who you are.")
        row = next(iter(self._live(chat, CallInRow.conversation_id == chat.conversation)), None)
        if row is None:
            issued = Attempts(self._tx, chat.scope, "call-in issued", ISSUING_LIMITS, chat.scope.customer)
            if issued.spent():
                raise TooMany("You have asked for too many call-in codes. Try again later.")
            issued.note()
            row = CallInRow(
                id=new_id("cin"),
                tenant_id=chat.scope.tenant,
                owner=chat.scope.owner,
                conversation_id=chat.conversation,
                at=self._tx.now,
            )
            self._tx.add(row)
        return CallIn(self._code(row), row.at + LIFETIME)

    def take(self, visit: Visit, text: str) -> tuple[str, CodeResult | None]:
        """Return a message without the call-in code that it holds, and what came of that code."""
        if not (found := of_length(text, DIGITS)):
            return text, None
        if visit.channel is not Channel.PHONE or isinstance(visit.scope, CustomerScope):
            return self._without_own(visit, text), None
        self._tx.lock(f"{visit.scope.tenant}/call-ins")
        digits = found[-1].value
        caller = [visit.conversation, *([visit.claimed.value] if visit.claimed else [])]
        counts = (
            Attempts(self._tx, visit.scope, "call-in failed", FAILURE_LIMITS, *caller),
            Attempts(self._tx, visit.scope, "call-in failed", TENANT_FAILURE_LIMITS, "anybody"),
        )
        asked = self._asked_for(visit)
        offered = asked is Expecting.CALL_IN_CODE or bool(_NAMED.search(text))
        if not offered and digits not in [attempt.value for attempt in candidates(text, DIGITS).attempts]:
            return text, None
        left = without(text, found)
        if any(count.spent() for count in counts):
            result = CodeResult.CALL_IN_LOCKED
        elif self._enter(visit, digits):
            return left, CodeResult.VERIFIED
        else:
            result = CodeResult.CALL_IN_WRONG
            for count in counts:
                count.note()
        may_be_live = result is CodeResult.CALL_IN_LOCKED and bool(visit.held_by)
        return (
            (left, result) if offered or may_be_live or not self._is_an_answer(visit, asked, digits) else (text, None)
        )

    def continued_by(self, call: Visit) -> Visit | None:
        """Return the chat that a call goes on from."""
        row = self._tx.first(CallInRow, CallInRow.used_by == call.conversation) if call.proof is Proof.CALL_IN else None
        return self._visits.get(TenantScope(row.tenant), ConversationId(row.conversation_id)) if row else None

    def _enter(self, call: Visit, digits: str) -> bool:
        rows = [row for row in self._live(call) if hmac.compare_digest(digits.encode(), self._code(row).encode())]
        if len(rows) != 1:
            return False
        chat = self._visits.get(TenantScope(call.scope.tenant), ConversationId(rows[0].conversation_id))
        if not isinstance(chat.scope, CustomerScope) or not self._customers.describe(chat.scope).active:
            return False
        rows[0].used_by = call.conversation
        self._tx.update(ChallengeRow, col(ChallengeRow.conversation_id) == call.conversation, spent=True)
        self._visits.verify(call, chat.scope, Proof.CALL_IN, chat.proof_detail)
        return True

    def _without_own(self, visit: Visit, text: str) -> str:
        """A customer may type their code back into the chat, or read it out on a call that needs no proof."""
        if not isinstance(visit.scope, CustomerScope):
            return text
        rows = self._tx.owned(visit.scope, CallInRow, CallInRow.at > self._tx.now - LIFETIME)
        own = {self._code(row) for row in rows}
        return without(text, (found for found in of_length(text, DIGITS) if found.value in own))

    def _asked_for(self, visit: Visit) -> Expecting:
        here = (MessageRow.conversation_id == visit.conversation, MessageRow.author == Author.ASSISTANT)
        last = self._tx.first(MessageRow, *here, order=col(MessageRow.seq).desc())
        return Expecting(last.expecting) if last else Expecting.ANYTHING

    def _is_an_answer(self, visit: Visit, asked: Expecting, digits: str) -> bool:
        """Eight digits may also be a misheard one-time code, a date, a reference or some country's phone number."""
        if asked is Expecting.ADDRESS and (tenant := self._tx.first(TenantRow, TenantRow.id == visit.scope.tenant)):
            return phonenumbers.is_possible_number_string(digits, tenant.region)
        return bool(visit.held_by) or asked in (Expecting.CODE, Expecting.DIGITS, Expecting.DATE)

    def _live(self, visit: Visit, *where: bool) -> list[CallInRow]:
        fresh = (CallInRow.tenant_id == visit.scope.tenant, CallInRow.at > self._tx.now - LIFETIME)
        return list(self._tx.rows(CallInRow, *fresh, col(CallInRow.used_by).is_(None), *where))

    def _code(self, row: CallInRow) -> str:
        return str(_LOWEST + int(self._tx.secret.sign("call-in", row.id), 16) % (10**DIGITS - _LOWEST))
