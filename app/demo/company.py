"""Reads the demo's company, and puts it into an empty installation."""

import re
from dataclasses import dataclass
from datetime import date, timedelta
from importlib.resources import files
from typing import Any

from pydantic import BaseModel

from app.wiring import Application
from handover.routing.reps import Presence, Profile
from handover.store import Memory
from memory.config.yaml_reading import parse_yaml
from memory.identity.scopes import Role, StaffScope, TenantScope
from memory.identity.site_tokens import SiteKey
from memory.kit.errors import NotFound, Refused
from memory.records.records import Record

TENANT = "main"
DATE_KEYS = ("date", "delivery_date")


class Person(BaseModel):
    name: str
    email: str
    phone: str
    account: str | None = None
    records: list[dict[str, Any]] = []


class HelpArticle(BaseModel):
    title: str
    text: str


class Member(BaseModel):
    name: str
    email: str
    role: Role
    teams: tuple[str, ...]
    skills: tuple[str, ...] = ()


class Script(BaseModel):
    customer: str | None = None
    says: list[str]


class Company(BaseModel):
    name: str
    staff: dict[str, Member]
    teams: str
    procedures: str
    saved_replies: dict[str, str]
    crowd: list[Script]
    customers: dict[str, Person]
    articles: list[HelpArticle]


@dataclass(frozen=True)
class Demo:
    company: Company
    tenant: TenantScope
    staff: dict[str, StaffScope]
    site_key: SiteKey


def load_company() -> Company:
    return parse_yaml(files("app.demo").joinpath("company.yaml").read_text(encoding="utf-8"), Company, "company.yaml")


def seed(application: Application) -> Demo:
    """Create the company on the first start. Later starts change nothing, so what was said or erased stays so."""
    company = load_company()
    with application.store.writing() as memory:
        if not memory.tenants.all():
            _create(memory, company)
        try:
            tenant = memory.tenants.named(TENANT)
            rep = memory.staff.with_email(tenant, _first(company).email)
        except NotFound:
            rep = None
        # The demo lets anybody in as a customer or a rep, so it must never open a real company's data.
        if rep is None:
            raise Refused("This data belongs to a company that is not the demo's. Give the demo another --data-dir.")
        keys = memory.site_tokens.keys(tenant) or [memory.site_tokens.new_key(tenant)]
        if not memory.teams.version(tenant):
            _open_desk(memory, tenant, company)
        found = {key: memory.staff.with_email(tenant, member.email) for key, member in company.staff.items()}
        return Demo(company, tenant, {key: staff for key, staff in found.items() if staff}, keys[0])


def resolve_day(written: str, today: date) -> date:
    """Read a date, `MM-DD` as the next such day, or `+N` and `-N` as days from today."""
    if re.fullmatch(r"[+-]\d+", written):
        return today + timedelta(int(written))
    if re.fullmatch(r"\d\d-\d\d", written):
        # Eight years always hold a 29 February.
        coming = (today + timedelta(ahead) for ahead in range(1, 8 * 366))
        if day := next((day for day in coming if f"{day:%m-%d}" == written), None):
            return day
    return date.fromisoformat(written)


def _first(company: Company) -> Member:
    """The rep by whom the demo knows its own data."""
    return next(iter(company.staff.values()))


def _open_desk(memory: Memory, tenant: TenantScope, company: Company) -> None:
    memory.teams.publish(tenant, company.teams, author="demo")
    for member in company.staff.values():
        staff = memory.staff.with_email(tenant, member.email)
        staff = staff or memory.staff.add(tenant, member.email, member.name, None, member.role)
        memory.reps.set_profile(tenant, staff.staff, Profile(teams=member.teams, skills=member.skills))
        if member.role is not Role.REP:
            memory.reps.set_presence(staff, Presence.AWAY)
        if member.role is Role.SUPERVISOR:
            for shortcut, text in company.saved_replies.items():
                memory.saved_replies.put(staff, shortcut, text, shared=True)


def _create(memory: Memory, company: Company) -> None:
    tenant = memory.tenants.create(TENANT, company.name)
    memory.staff.add(tenant, _first(company).email, _first(company).name, password=None)
    agents = memory.agents.text(tenant).replace("  exchange_item: {approval: false}\n", "")
    memory.agents.publish(tenant, f"{agents}\n{company.procedures}", author="demo")
    for article in company.articles:
        memory.articles.put(tenant, article.title, article.text)
    for key, person in company.customers.items():
        scope = memory.customers.put(tenant, key, person.name, [person.email, person.phone], person.account)
        for record in person.records:
            days = {name: resolve_day(record[name], memory.now.date()) for name in DATE_KEYS if name in record}
            memory.records.put(scope, Record.model_validate({**record, **days}))
