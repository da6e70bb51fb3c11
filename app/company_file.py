"""A company's customers, records and articles, written as one YAML file."""

from app.evaluation.cases import HelpArticle, Name
from memory.errors import Conflict, Refused
from memory.facts.policy import Strict
from memory.identity.scopes import TenantScope
from memory.records.records import Record
from memory.store import Memory


class Card(Strict):
    name: Name
    email: str | None = None
    phone: str | None = None
    account: Name | None = None
    records: list[Record] = []


class CompanyFile(Strict):
    customers: dict[Name, Card] = {}
    """By the id under which the company knows them, which is the `sub` of their site token."""
    articles: list[HelpArticle] = []


def load(memory: Memory, tenant: TenantScope, company: CompanyFile) -> list[str]:
    """Return the ids of the customers who were left out because they had been erased."""
    erased = []
    for article in company.articles:
        memory.articles.put(tenant, article.title, article.text)
    for external_id, card in company.customers.items():
        try:
            addresses = [address for address in (card.email, card.phone) if address]
            scope = memory.customers.put(tenant, external_id, card.name, addresses, card.account)
        except Conflict:
            erased.append(external_id)
            continue
        except Refused as refusal:
            raise Refused(f"Customer {external_id}: {refusal}") from refusal
        for record in card.records:
            memory.records.put(scope, record)
    return erased
