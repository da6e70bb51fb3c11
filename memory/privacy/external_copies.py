"""Copies that were sent to a helpdesk or another agent, and so lie beyond an erasure."""

from collections import Counter
from collections.abc import Collection

from sqlmodel import col

from memory.db.transaction import Transaction
from memory.privacy.cascade import Cascade
from memory.privacy.tables import DeliveryRow


def external_copies(tx: Transaction, conversations: Collection[str], *, tell: bool) -> list[str]:
    """Return a line of the receipt for each place that was sent any of these. With `tell`, each is told of it."""
    sent = Cascade(tx).among(DeliveryRow, DeliveryRow.subject, conversations, col(DeliveryRow.tried))
    for row in sent:
        if tell and not row.erased:
            row.erased, row.due_at, row.failing_since = True, tx.now, None
    return [
        f"The brief and transcript of {count} conversation{'s' * (count > 1)}, which went to {label}. "
        "This erasure does not reach them: the company must delete them there."
        for label, count in sorted(Counter(row.label for row in sent).items())
    ]
