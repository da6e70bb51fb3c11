"""Each tenant's policy."""

from memory.config.versions import Versions
from memory.db.transaction import Transaction
from memory.facts.policy import Policy, default_policy_text


class Policies(Versions[Policy]):
    def __init__(self, tx: Transaction) -> None:
        super().__init__(tx, "policy", Policy, default_policy_text())
