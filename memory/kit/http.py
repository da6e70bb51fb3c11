"""HTTP clients for addresses that an operator typed. They reach internal networks only where that is allowed.

A name is resolved once, and the connection goes to the address that was checked, so a name that changes its answer
between the check and the request gains nothing.
"""

import asyncio
import socket
import ssl
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from typing import Any

import httpx

from memory.kit.errors import Refused

Network = IPv4Network | IPv6Network

# IPv6 addresses whose last 32 bits are an IPv4 address that a gateway, or the kernel, connects to.
_CARRY_IPV4 = (IPv6Network("::ffff:0:0/96"), IPv6Network("64:ff9b::/96"))


class InternalAddress(httpx.ConnectError):
    """The message names the host and the setting, and is fit to show."""


def read_within(response: httpx.Response, max_bytes: int, deadline: float) -> bytes | None:
    """Return a streamed body, or None if it is too large or still coming at `deadline`, a `time.monotonic()`.

    The client's timeout is for each read, and would let an answer trickle in for ever.
    """
    content = bytearray()
    for chunk in response.iter_bytes():
        content += chunk
        if len(content) > max_bytes or time.monotonic() > deadline:
            return None
    return bytes(content)


class Outbound:
    def __init__(self, allowed: Sequence[Network] = ()) -> None:
        self._allowed = allowed

    def client(self, **options: Any) -> httpx.Client:
        return httpx.Client(transport=_Guarded(self), **options)

    def async_client(self, **options: Any) -> httpx.AsyncClient:
        return httpx.AsyncClient(transport=_AsyncGuarded(self), **options)

    def check(self, url: str) -> None:
        """Refuse at set-up what every request would be refused. A name that does not resolve yet is let through."""
        try:
            self.addresses(httpx.URL(url).raw_host.decode())
        except InternalAddress as error:
            raise Refused(str(error)) from None
        except httpx.ConnectError:
            pass

    def permits(self, address: IPv4Address | IPv6Address) -> bool:
        if isinstance(address, IPv6Address):
            carried = IPv4Address(address.packed[-4:]) if any(address in net for net in _CARRY_IPV4) else None
            address = carried or address.sixtofour or address
        public = address.is_global and not (address.is_multicast or address.is_reserved)
        return public or any(address in network for network in self._allowed)

    def addresses(self, host: str) -> list[str]:
        try:
            found = [str(one[4][0]) for one in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]
        except (OSError, UnicodeError) as error:
            raise httpx.ConnectError(f"The name {host} does not resolve.") from error
        if not (permitted := [address for address in found if self.permits(ip_address(address))]):
            raise InternalAddress(
                f"{host} is on an internal network. To allow that, add {found[0]} to TELLONCE_ALLOWED_NETWORKS."
            )
        return permitted

    @cached_property
    def tls(self) -> ssl.SSLContext:
        """Loading the authorities' certificates costs more than most requests."""
        return httpx.create_ssl_context()


class _Guarded(httpx.HTTPTransport):
    def __init__(self, outbound: Outbound) -> None:
        super().__init__(verify=outbound.tls)
        self._outbound = outbound

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        *earlier, last = self._outbound.addresses(request.url.raw_host.decode())
        for address in earlier:
            with suppress(httpx.ConnectError):
                return super().handle_request(_pinned(request, address))
        return super().handle_request(_pinned(request, last))


class _AsyncGuarded(httpx.AsyncHTTPTransport):
    def __init__(self, outbound: Outbound) -> None:
        super().__init__(verify=outbound.tls)
        self._outbound = outbound

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        *earlier, last = await asyncio.to_thread(self._outbound.addresses, request.url.raw_host.decode())
        for address in earlier:
            with suppress(httpx.ConnectError):
                return await super().handle_async_request(_pinned(request, address))
        return await super().handle_async_request(_pinned(request, last))


def _pinned(request: httpx.Request, address: str) -> httpx.Request:
    return httpx.Request(
        request.method,
        request.url.copy_with(host=address),
        headers=request.headers,
        stream=request.stream,
        extensions={**request.extensions, "sni_hostname": request.url.raw_host.decode()},
    )
