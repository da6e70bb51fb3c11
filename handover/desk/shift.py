"""What a desk shows all the time: the queue's rows, the colleagues, and the state of the conversation that is open."""

from dataclasses import dataclass
from datetime import datetime

from handover.desk.customers import open_to_staff
from handover.desk.draft_keys import draft_keys
from handover.desk.notes import Note
from handover.desk.promises import Noted, Promises
from handover.desk.ratings import Rating
from handover.desk.row_previews import LastWords, RowWords, SharedWords
from handover.desk.typing_and_receipts import gone_since
from handover.follow_ups.follow_ups import FollowUp
from handover.queue.queue import Handover, Move, Outcome, Reason, Status
from handover.routing.reps import Presence
from handover.store import Memory
from memory.conversations.events import Channel
from memory.identity.scopes import Role, StaffScope
from memory.identity.visits import Proof
from memory.issues.incidents import Incident
from memory.kit.errors import NotFound
from memory.kit.ids import ConversationId, CustomerId


@dataclass(frozen=True)
class Entry:
    conversation: ConversationId
    customer: CustomerId | None
    name: str | None
    sender: str | None
    verified: bool
    channel: Channel
    need: str
    last: LastWords | None
    unread: int
    reason: Reason
    matter: str | None
    team: str
    language: str | None
    status: Status
    since: datetime
    holder: str | None
    held_by: str | None
    mine: bool
    offered_to: str | None
    offer_ends_at: datetime | None
    outside: str | None
    live: bool
    callback: bool
    ended: bool
    """The customer has left, and the brief stays until a rep resolves it."""
    gone_since: datetime | None
    """The chat is going on, but they have closed its page or lost their connection."""
    outcome: Outcome | None
    snoozed_until: datetime | None


@dataclass(frozen=True)
class Colleague:
    id: str
    name: str
    role: Role
    presence: Presence
    teams: list[str]
    load: int
    capacity: int
    in_a_call: bool
    has_phone: bool


@dataclass(frozen=True)
class DeskSnapshot:
    reps: list[Colleague]
    teams: dict[str, str]
    """Each team's label."""
    incidents: list[Incident]
    failed_deliveries: int
    tasks: int


@dataclass(frozen=True)
class State:
    entry: Entry
    proof: Proof | None
    notes: list[Note]
    moves: list[Move]
    follow_ups: list[FollowUp]
    rating: Rating | None
    whole_mails: list[int]
    """The numbers of the messages that are only part of their mail."""
    draft_key: str
    tags: list[str]
    promises: list[Noted]


class Entries:
    """One rep's rows."""

    def __init__(self, by: StaffScope, shared: SharedWords | None = None) -> None:
        self._by = by
        self._words = RowWords(by, shared)

    def unfinished(self, memory: Memory) -> list[Entry]:
        return self.of(memory, memory.queue.unfinished(self._by))

    def of(self, memory: Memory, handovers: list[Handover]) -> list[Entry]:
        by, routing = self._by, memory.teams.current(self._by)
        unread = memory.read_marks.unread(by, [h.conversation for h in handovers if h.staff == by.staff])
        entries = []
        for handover, words in zip(handovers, self._words.of(memory, handovers), strict=True):
            customer, head, last = words.customer, words.head, words.last
            entries.append(
                Entry(
                    conversation=handover.conversation,
                    customer=customer,
                    name=head.name,
                    sender=head.sender,
                    verified=head.verified,
                    channel=handover.channel,
                    need=head.need,
                    last=last,
                    unread=unread.get(handover.conversation, 0),
                    reason=handover.reason,
                    matter=handover.matter,
                    team=routing.existing(handover.team),
                    language=handover.language,
                    status=handover.status,
                    since=handover.opened_at,
                    holder=handover.staff,
                    held_by=handover.staff_name,
                    mine=handover.staff == by.staff and handover.status is Status.HELD,
                    offered_to=handover.offered_to,
                    offer_ends_at=handover.offer_ends_at,
                    outside=handover.outside,
                    live=handover.live,
                    callback=handover.callback,
                    ended=handover.left_at is not None,
                    gone_since=gone_since(handover, memory.now),
                    outcome=handover.outcome,
                    snoozed_until=handover.snoozed_until,
                )
            )
        return entries


def snapshot(memory: Memory, by: StaffScope) -> DeskSnapshot:
    routing = memory.teams.current(by)
    reps = [
        Colleague(
            id=rep.id,
            name=rep.name,
            role=rep.role,
            presence=rep.presence,
            teams=sorted(rep.teams(routing)),
            load=rep.load,
            capacity=rep.profile.capacity,
            in_a_call=rep.in_a_call,
            has_phone=rep.profile.phone is not None,
        )
        for rep in memory.reps.all(by)
    ]
    teams = {name: team.label or name.replace("_", " ").capitalize() for name, team in routing.teams.items()}
    return DeskSnapshot(
        reps, teams, memory.incidents.open(by), len(memory.follow_ups.failed(by)), memory.desk_tasks.count(by)
    )


def state(memory: Memory, by: StaffScope, conversation: ConversationId) -> State:
    visit, queue = open_to_staff(memory, by, conversation), memory.queue
    if (handover := queue.of(visit)) is None:
        raise NotFound("This conversation was not handed over.")
    return State(
        entry=Entries(by).of(memory, [handover])[0],
        proof=visit.proof,
        notes=memory.notes.of(visit),
        moves=queue.moves(visit),
        follow_ups=memory.follow_ups.of(visit.scope, conversation),
        rating=memory.ratings.of(visit),
        whole_mails=memory.mail_texts.numbers(visit),
        tags=memory.tags.of(visit),
        promises=Promises(memory, visit).noted(),
        draft_key=draft_keys(memory, by, [conversation])[conversation],
    )
