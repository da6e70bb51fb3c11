"""Refuses to put work off until a time by which its conversation will have been deleted, and the work with it."""

from datetime import datetime, timedelta

from handover.brief.phrasing import written
from memory.identity.scopes import CustomerScope
from memory.identity.visits import Visit
from memory.kit.errors import Refused
from memory.store import Memory


def require_kept_until(memory: Memory, visit: Visit, until: datetime) -> None:
    retention = memory.policies.current(visit.scope).retention
    days = retention.transcripts_days
    if not isinstance(visit.scope, CustomerScope) or visit.scope.confined_to:
        days = min(days, retention.visitors_days)
    gone = memory.visits.row(visit.scope, visit.conversation).last_at + timedelta(days=days)
    if until >= gone:
        raise Refused(
            f"This conversation is deleted on {written(memory.day(visit.scope, gone))}. Choose an earlier time."
        )
