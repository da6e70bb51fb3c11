"""How a rep proves who a visitor is: by a code that they send, or by the operator's checklist."""

from collections.abc import Collection

from handover.queue.queue import MoveKind, Queue
from handover.routing.teams import Checklist, Teams
from memory.conversations.events import Kind
from memory.identity.addresses import parse_address
from memory.identity.codes import CodeResult
from memory.identity.scopes import CustomerScope, StaffScope
from memory.identity.visits import Proof, Visit
from memory.kit.errors import Conflict, Refused
from memory.kit.ids import CustomerId
from memory.store import Memory


class RepVerification:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._queue = Queue(memory)

    def send_code(self, by: StaffScope, visit: Visit, address: str) -> None:
        """It goes only to an address on file, and the rep is not told whether this is one."""
        self._require_visitor(by, visit)
        if visit.ended_at:
            raise Conflict("They have left, so they could not enter a code.")
        to = parse_address(address, self._memory.tenants.describe(by).region)
        self._memory.codes.send(visit, to)
        self._queue.note(visit, MoveKind.CODE_SENT, by, to.kind)

    def enter_code(self, by: StaffScope, visit: Visit, digits: str) -> CodeResult:
        """For a code that a caller reads out. One that is typed into the conversation is taken there."""
        self._require_visitor(by, visit)
        result = self._memory.codes.enter(visit, "".join(filter(str.isdigit, digits)))
        if result is CodeResult.VERIFIED:
            self._welcome(by, self._memory.visits.again(visit))
        return result

    def checklist(self, by: StaffScope) -> Checklist | None:
        return Teams(self._memory.tx).current(by).checklist

    def complete(self, by: StaffScope, visit: Visit, customer: CustomerId, passed: Collection[str]) -> None:
        """The rep vouches for the visitor. The handover's history keeps who did, and on which items."""
        self._require_visitor(by, visit)
        if (checklist := self.checklist(by)) is None:
            raise Refused("This company has no checklist. Send a code instead.")
        if unknown := set(passed) - checklist.items.keys():
            raise Refused(f'"{min(unknown)}" is not on the checklist.')
        if len(set(passed)) < checklist.needed:
            raise Refused(f"At least {checklist.needed} items must be passed.")
        scope = self._memory.customers.scope(by, customer)
        if not self._memory.customers.describe(scope).active or not self._memory.customers.external_ids(scope):
            raise Refused("This customer's record is closed, so nobody can be proved to be them.")
        self._queue.note(visit, MoveKind.CHECKLIST, by, ", ".join(item for item in checklist.items if item in passed))
        self._memory.change_log.add(by, "identity", f"Verified a visitor by the checklist in {visit.conversation}")
        self._welcome(by, self._memory.visits.verify(visit, scope, Proof.CHECKLIST, by.name))

    def _require_visitor(self, by: StaffScope, visit: Visit) -> None:
        self._queue.require_held(by, visit)
        if isinstance(visit.scope, CustomerScope):
            raise Conflict("They are verified already.")

    def _welcome(self, by: StaffScope, visit: Visit) -> None:
        if not visit.ended_at:
            self._memory.log.mark(visit, Kind.VERIFIED)
        self._queue.note(visit, MoveKind.VERIFIED, by)
