"""What a site token says. Only the id and the times must be right: a faulty detail keeps nobody from signing in."""

from contextlib import suppress
from datetime import UTC, datetime
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, field_validator

from memory.identity.addresses import Address, AddressKind, parse_address
from memory.identity.customers import MAX_CHARS
from memory.kit.errors import Refused

# What programs print for a missing value. In this letter case only: Null and Nan are people's names.
_NO_VALUE = frozenset({"null", "NULL", "None", "nil", "undefined", "NaN", "[object Object]", "n/a", "N/A", "-"})
_FAR_FUTURE = 10**11


def _text(claim: object) -> str | None:
    """A claim that holds no text is empty, which differs from one that is absent."""
    if claim is None:
        return None
    text = str(claim) if isinstance(claim, str | int | float) and not isinstance(claim, bool) else ""
    return "" if text.strip() in _NO_VALUE else text


def _number(claim: object) -> float | None:
    return claim if isinstance(claim, int | float) and 0 < claim < _FAR_FUTURE else None


def _visible(text: str) -> str:
    return " ".join("".join(c for c in text if c.isprintable() or c.isspace()).split())


_Detail = Annotated[str | None, BeforeValidator(_text)]


class Claims(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, allow_inf_nan=False)

    sub: str
    exp: float
    nbf: float | None = None
    iat: Annotated[float | None, BeforeValidator(_number)] = None
    name: _Detail = None
    email: _Detail = None
    phone: _Detail = None
    account: _Detail = None

    @field_validator("sub")
    @classmethod
    def _names_somebody(cls, sub: str) -> str:
        if sub in _NO_VALUE:
            raise ValueError("everybody whom the site failed to name would share one memory")
        return sub

    @field_validator("name")
    @classmethod
    def _fit_to_show(cls, name: str | None) -> str | None:
        return name and _visible(name)[:MAX_CHARS].rstrip()

    @field_validator("account")
    @classmethod
    def _whole_or_none(cls, account: str | None) -> str | None:
        """Cut short, it might be another company's."""
        if account and not account.isprintable():
            account = _visible(account)
        return account if account is None or (account.strip() and len(account) <= MAX_CHARS) else ""

    @property
    def issued_at(self) -> datetime | None:
        return datetime.fromtimestamp(self.iat, UTC) if self.iat else None

    @property
    def expires_at(self) -> datetime:
        return datetime.fromtimestamp(min(max(self.exp, 0), _FAR_FUTURE), UTC)

    def addresses(self, region: str) -> dict[AddressKind, Address | None]:
        """Return each kind that the token speaks of, with None where its claim holds no address."""
        given: dict[AddressKind, str | None] = {"email": self.email, "phone": self.phone}
        found: dict[AddressKind, Address | None] = {kind: None for kind, text in given.items() if text is not None}
        for kind, text in given.items():
            with suppress(Refused):
                if text and (address := parse_address(_visible(text), region)).kind == kind:
                    found[kind] = address
        return found
