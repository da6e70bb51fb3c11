from datetime import datetime

from sqlmodel import Field, Index, UniqueConstraint

from memory.db.tables import Handling, Table


class ArticleRow(Table, table=True):
    __tablename__ = "article"
    __table_args__ = (UniqueConstraint("tenant_id", "source", "title", name="uq_article_title"),)
    handling = Handling("articles", "holds_no_customer_data", False, "never")

    source: str
    title: str
    text: str
    at: datetime


class PassageRow(Table, table=True):
    __tablename__ = "passage"
    __table_args__ = (Index("ix_passage_tenant", "tenant_id"),)
    handling = Handling("passages", "holds_no_customer_data", False, "with_parent", parents=("article_id",))

    article_id: str = Field(index=True)
    position: int
    text: str
    model: str
    vector: bytes


class PlaybookRow(Table, table=True):
    __tablename__ = "playbook"
    __table_args__ = (UniqueConstraint("tenant_id", "account", "topic", name="uq_playbook_topic"),)
    handling = Handling("playbooks", "holds_no_customer_data", False, "never")

    account: str
    topic: str
    text: str
    author: str
    at: datetime
