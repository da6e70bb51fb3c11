from datetime import date, datetime

from sqlmodel import Field, Index

from memory.db.tables import Derived, Expiry, Handling, Table


class TicketRow(Derived, table=True):
    """It has its issue's id, so that erasing either erases both.

    It stands before the issue, so that a quoted copy is cut from the whole text before it is cut from an excerpt.
    """

    __tablename__ = "ticket"
    __table_args__ = (Index("ix_ticket_reference", "reference", "tenant_id"),)
    handling = Handling(
        "past tickets", "with_owner", True, "with_parent", parents=("id",), texts=("description", "outcome", "comments")
    )

    reference: str
    status: str
    description: str
    outcome: str
    comments: str = ""
    """One to a line, each after who wrote it."""
    key: str = ""
    """Keyed digests of the comments that were taken, so that none is written again after its words were erased."""
    updated_at: datetime
    closed_at: datetime | None = None


class IssueRow(Derived, table=True):
    __tablename__ = "issue"
    handling = Handling(
        "issues", "with_owner", True, Expiry("closed_at", "closed_issues_days"), texts=("title", "outcome")
    )

    title: str
    is_task: bool = False
    status: str
    outcome: str | None = None
    article_id: str | None = None
    record_id: str | None = None
    started_on: date | None = None
    last_at: datetime
    closed_at: datetime | None = None


class MentionRow(Derived, table=True):
    __tablename__ = "mention"
    handling = Handling("mentions of issues", "with_owner", True, "with_parent", parents=("issue_id",), texts=("text",))

    issue_id: str = Field(index=True)
    conversation_id: str
    text: str


class StepRow(Derived, table=True):
    __tablename__ = "step"
    handling = Handling("steps", "with_owner", True, "with_parent", parents=("issue_id",), texts=("words", "advice"))

    issue_id: str = Field(index=True)
    position: int
    words: str | None = None
    advice: str | None = None
    workaround_id: str | None = None
    status: str
    counted_as: str | None = None


class CommitmentRow(Derived, table=True):
    __tablename__ = "commitment"
    handling = Handling("commitments", "with_owner", True, Expiry("closed_at", "closed_issues_days"), texts=("text",))

    issue_id: str | None = None
    text: str
    staff_id: str | None = None
    owed_by: str
    due: date | None = Field(default=None, index=True)
    status: str
    closed_at: datetime | None = None


class DecisionRow(Derived, table=True):
    __tablename__ = "decision"
    handling = Handling("decisions", "with_owner", True, Expiry("at", "logs_days"), texts=("text", "reason"))

    text: str
    reason: str
    decided_by: str


class AdviceCountRow(Table, table=True):
    __tablename__ = "advice_count"
    handling = Handling("advice counts", "holds_no_customer_data", False, "never")

    article_id: str = Field(index=True)
    worked: int = 0
    failed: int = 0


class IncidentRow(Table, table=True):
    __tablename__ = "incident"
    __table_args__ = (Index("ix_incident_open", "tenant_id", "closed_at"),)
    handling = Handling("incidents", "holds_no_customer_data", False, Expiry("closed_at", "logs_days"))

    title: str
    message: str | None = None
    while_field: str | None = None
    while_value: str | None = None
    everyone: bool | None = None
    notify: bool | None = None
    at: datetime
    closed_at: datetime | None = None
    closing_message: str | None = None


class NoticeRow(Table, table=True):
    __tablename__ = "incident_notice"
    handling = Handling(
        "notices of incidents", "with_parent", False, "with_parent", parents=("incident_id", "conversation_id")
    )

    incident_id: str = Field(index=True)
    conversation_id: str = Field(index=True)
    told_end: bool = False


class WorkaroundRow(Table, table=True):
    __tablename__ = "workaround"
    handling = Handling("workarounds", "holds_no_customer_data", False, "with_parent", parents=("incident_id",))

    incident_id: str = Field(index=True)
    text: str
    while_field: str | None = None
    while_value: str | None = None
