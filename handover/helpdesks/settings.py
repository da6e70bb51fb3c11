"""The helpdesks that a tenant has connected. A team's `send_to` names one."""

import base64
import re
import secrets
from dataclasses import dataclass, field
from typing import Annotated, ClassVar, Literal

from pydantic import Field, StringConstraints, TypeAdapter

from handover.helpdesks.tables import HelpdeskRow
from handover.routing.teams import Teams
from memory.db.transaction import Transaction
from memory.facts.policy import Strict
from memory.identity.scopes import AnyScope, Operator
from memory.identity.tenants import SLUG
from memory.kit.errors import Conflict, NotFound, Refused
from memory.kit.ids import new_id
from memory.kit.urls import ServiceUrl

MAX_HELPDESKS = 20
_Credential = Annotated[str, StringConstraints(strip_whitespace=True, pattern=r"^[!-~]*$", max_length=4000)]
_Minutes = Annotated[int, Field(ge=1, le=43_200)]


class _Endpoint(Strict):
    product: ClassVar[str]

    url: ServiceUrl
    label: Annotated[str, StringConstraints(strip_whitespace=True, max_length=60, pattern=r"^[^\x00-\x1f]*$")] = ""
    answer_minutes: _Minutes = 1440
    """With no answer from there in this time, the conversation comes to the desk."""
    timeout_seconds: float = Field(default=10, gt=0, le=20)

    @property
    def base(self) -> str:
        return str(self.url).rstrip("/")

    def link(self, reference: str) -> str | None:
        """Return the page at which staff see a ticket."""
        return None


class Chatwoot(_Endpoint):
    product = "Chatwoot"

    kind: Literal["chatwoot"] = "chatwoot"
    account_id: int = Field(ge=1)
    inbox_id: int = Field(ge=1)

    def link(self, reference: str) -> str:
        return f"{self.base}/app/accounts/{self.account_id}/conversations/{reference}"


class Zendesk(_Endpoint):
    product = "Zendesk"

    kind: Literal["zendesk"] = "zendesk"
    client_id: Annotated[_Credential, Field(min_length=1)]
    group_id: int | None = Field(default=None, ge=1)

    def link(self, reference: str) -> str:
        return f"{self.base}/agent/tickets/{reference}"


class Webhook(_Endpoint):
    product = "the company's helpdesk"

    kind: Literal["webhook"] = "webhook"


class Agent(_Endpoint):
    product = "another AI agent"

    kind: Literal["a2a"] = "a2a"
    answer_minutes: _Minutes = 2


Endpoint = Annotated[Chatwoot | Zendesk | Webhook | Agent, Field(discriminator="kind")]
_ENDPOINT: TypeAdapter[Endpoint] = TypeAdapter(Endpoint)


class Credentials(Strict):
    token: _Credential = ""
    """Chatwoot's access token, Zendesk's client secret, or an agent's bearer token."""
    signing_secret: _Credential = ""


@dataclass(frozen=True)
class Helpdesk:
    name: str
    endpoint: Endpoint
    credentials: Credentials = field(repr=False)
    switched_off: bool

    @property
    def label(self) -> str:
        return self.endpoint.label or self.name.replace("_", " ").replace("-", " ").capitalize()

    @property
    def is_agent(self) -> bool:
        return isinstance(self.endpoint, Agent)


class Helpdesks:
    def __init__(self, tx: Transaction) -> None:
        self._tx = tx

    def all(self, scope: AnyScope) -> list[Helpdesk]:
        rows = self._tx.rows(HelpdeskRow, HelpdeskRow.tenant_id == scope.tenant, order=HelpdeskRow.name)
        return [self._helpdesk(row) for row in rows]

    def find(self, scope: AnyScope, name: str) -> Helpdesk | None:
        row = self._row(scope, name)
        return self._helpdesk(row) if row else None

    def get(self, scope: AnyScope, name: str) -> Helpdesk:
        if (helpdesk := self.find(scope, name)) is None:
            raise NotFound("There is no helpdesk of that name.")
        return helpdesk

    def is_agent(self, scope: AnyScope, name: str) -> bool:
        return (helpdesk := self.find(scope, name)) is not None and helpdesk.is_agent

    def put(self, by: Operator, name: str, endpoint: Endpoint, given: Credentials) -> Helpdesk:
        """A credential that is left out stays, unless the address has moved to another server."""
        if not SLUG.fullmatch(name):
            raise Refused('The name must be up to 40 lower-case letters, digits, "-" or "_".')
        self._tx.lock(f"{by.tenant}/helpdesks")
        old = self.find(by, name)
        if old and old.endpoint.kind != endpoint.kind:
            raise Conflict(f'"{name}" is a helpdesk of another kind. Choose another name.')
        if not old and len(self.all(by)) >= MAX_HELPDESKS:
            raise Refused(f"A company can have {MAX_HELPDESKS} helpdesks.")
        same = old and (old.endpoint.url.host, old.endpoint.url.port) == (endpoint.url.host, endpoint.url.port)
        kept = old.credentials if old and same else Credentials()
        credentials = _complete(endpoint, kept.model_copy(update=given.model_dump(exclude_defaults=True)))
        row = self._row(by, name) or HelpdeskRow(
            id=new_id("hlp"), tenant_id=by.tenant, name=name, settings="", credentials_sealed=""
        )
        row.settings, row.switched_off = endpoint.model_dump_json(), False
        row.credentials_sealed = self._tx.secret.seal(credentials.model_dump_json())
        return self._helpdesk(self._tx.add(row))

    def remove(self, by: Operator, name: str) -> None:
        self.get(by, name)
        if teams := self.teams(by, name):
            raise Conflict(f'The team "{teams[0]}" sends to it. Change that team first.')
        self._tx.session.delete(self._row(by, name))

    def switch_off(self, scope: AnyScope, name: str) -> None:
        if row := self._row(scope, name):
            row.switched_off = True

    def teams(self, scope: AnyScope, name: str) -> list[str]:
        routing = Teams(self._tx).current(scope)
        return [routing.label(key) for key, team in routing.teams.items() if team.send_to == name]

    def _row(self, scope: AnyScope, name: str) -> HelpdeskRow | None:
        if not SLUG.fullmatch(name):
            return None
        return self._tx.first(HelpdeskRow, HelpdeskRow.tenant_id == scope.tenant, HelpdeskRow.name == name)

    def _helpdesk(self, row: HelpdeskRow) -> Helpdesk:
        credentials = Credentials.model_validate_json(self._tx.secret.unseal(row.credentials_sealed))
        return Helpdesk(row.name, _ENDPOINT.validate_json(row.settings), credentials, row.switched_off)


def _complete(endpoint: Endpoint, credentials: Credentials) -> Credentials:
    if isinstance(endpoint, Chatwoot | Zendesk) and not credentials.token:
        wanted = "access token" if isinstance(endpoint, Chatwoot) else "client secret"
        raise Refused(f"Give {endpoint.product}'s {wanted}. It must be given again when the address changes.")
    if not isinstance(endpoint, Webhook):
        return credentials
    secret = credentials.signing_secret or "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()
    if not re.fullmatch(r"whsec_([A-Za-z0-9+/]{4}){8,21}([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?", secret):
        raise Refused('A signing secret is "whsec_" and 24 to 64 bytes in base64. Leave it empty to have one made.')
    return Credentials(signing_secret=secret)
