from datetime import datetime

from memory.db.tables import Handling, Table


class MarkRow(Table, table=True):
    """Its id is a keyed digest, which answers "was this one erased?" and cannot be read back."""

    __tablename__ = "mark"
    # An old export can turn up at any time.
    handling = Handling("marks", "holds_no_customer_data", False, "never")

    at: datetime
