"""Addresses of other systems that an operator types."""

from typing import Annotated

from pydantic import AfterValidator, HttpUrl


def _is_private_in_transit(url: HttpUrl) -> HttpUrl:
    if url.scheme != "https" and url.host not in ("localhost", "127.0.0.1", "[::1]"):
        raise ValueError("use https, unless it runs on this machine")
    if url.username or url.query or url.fragment:
        raise ValueError("give an address with no user name, query or fragment")
    return url


ServiceUrl = Annotated[HttpUrl, AfterValidator(_is_private_in_transit)]
