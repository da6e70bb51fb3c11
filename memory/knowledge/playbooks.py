"""How one account wants things done, such as who must approve a refund."""

import re
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement
from sqlmodel import col

from memory.db.transaction import Transaction
from memory.facts.policies import Policies
from memory.identity.scopes import AnyScope, CustomerScope, Operator, Scope
from memory.kit.errors import NotFound, Refused
from memory.kit.ids import new_id
from memory.knowledge.tables import PlaybookRow
from memory.redaction.screening import screened


@dataclass(frozen=True)
class Playbook:
    id: str
    topic: str
    """The name of an action, such as `refund`, brings the playbook up whenever that action is asked for."""
    text: str
    author: str
    at: datetime


class Playbooks:
    def __init__(self, tx: Transaction, policies: Policies) -> None:
        self._tx = tx
        self._policies = policies

    def put(self, by: Operator, account: str, topic: str, text: str, *, author: str) -> Playbook:
        if not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", topic):
            raise Refused("A playbook's topic must be up to 40 lower-case letters, digits or underscores.")
        self._tx.delete(PlaybookRow, *self._at(by, account), col(PlaybookRow.topic) == topic)
        row = PlaybookRow(
            id=new_id("plb"),
            tenant_id=by.tenant,
            account=account,
            topic=topic,
            text=screened(text, self._policies.current(by)),
            author=author,
            at=self._tx.now,
        )
        return _playbook(self._tx.add(row))

    def remove(self, by: Operator, account: str, topic: str) -> None:
        if not self._tx.delete(PlaybookRow, *self._at(by, account), col(PlaybookRow.topic) == topic):
            raise NotFound("That account has no such playbook.")

    def of_account(self, by: Operator, account: str) -> list[Playbook]:
        return self._all(by, account)

    def of(self, scope: Scope) -> list[Playbook]:
        return self._all(scope, scope.account) if isinstance(scope, CustomerScope) and scope.account else []

    def _all(self, scope: AnyScope, account: str) -> list[Playbook]:
        return [
            _playbook(row)
            for row in self._tx.rows(PlaybookRow, *self._at(scope, account), order=col(PlaybookRow.topic))
        ]

    @staticmethod
    def _at(scope: AnyScope, account: str) -> tuple[ColumnElement[bool], ...]:
        return col(PlaybookRow.tenant_id) == scope.tenant, col(PlaybookRow.account) == account


def _playbook(row: PlaybookRow) -> Playbook:
    return Playbook(row.id, row.topic, row.text, row.author, row.at)
