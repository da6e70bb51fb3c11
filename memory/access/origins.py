"""The sites on which a company's widget may be used."""

import re
from collections.abc import Sequence

import httpx

from memory.access.tables import OriginsRow
from memory.audit.change_log import ChangeLog
from memory.db.transaction import Transaction
from memory.identity.scopes import AnyScope, Operator
from memory.kit.errors import Refused

MAX_ORIGINS = 100


class Origins:
    def __init__(self, tx: Transaction) -> None:
        self._tx = tx

    def allowed(self, scope: AnyScope) -> tuple[str, ...]:
        """Each as a browser sends it in `Origin`. None at all means that any site may."""
        row = self._tx.of_tenant(scope, OriginsRow, scope.tenant)
        return tuple(row.origins) if row else ()

    def allow(self, by: Operator, sites: Sequence[str]) -> None:
        if len(sites) > MAX_ORIGINS:
            raise Refused(f"Up to {MAX_ORIGINS} sites can be listed.")
        origins = list(dict.fromkeys(map(_origin, sites)))
        self._tx.lock(f"{by.tenant}/origins")
        row = self._tx.of_tenant(by, OriginsRow, by.tenant) or OriginsRow(id=by.tenant, tenant_id=by.tenant, origins=[])
        self._tx.add(row).origins = origins
        ChangeLog(self._tx).add(by, "widget", f"Allowed the widget on {', '.join(origins) or 'any site'}")


def _origin(site: str) -> str:
    """People paste a page's whole address, or leave out the scheme."""
    site = site.strip()
    fault = Refused(f'"{site[:80]}" is not a site such as https://shop.example.com. List each one, without *.')
    try:
        url = httpx.URL(site if "://" in site else f"https://{site}")
    except (httpx.InvalidURL, UnicodeError) as error:
        raise fault from error
    if url.scheme not in ("http", "https") or url.userinfo or not re.fullmatch(rb"[\w.:-]{1,253}", url.raw_host):
        raise fault
    if url.port == {"http": 80, "https": 443}[url.scheme]:
        url = url.copy_with(port=None)
    return f"{url.scheme}://{url.netloc.decode()}"
