"""The door to the desk: the session cookie, the limit on attempts, and the refusal of other sites."""

from urllib.parse import urlsplit

from fastapi import HTTPException, Request, Response, status
from fastapi.requests import HTTPConnection
from limits import parse
from limits.aio.storage import MemoryStorage
from limits.aio.strategies import FixedWindowRateLimiter

from handover.desk import Desk
from memory.errors import TooMany
from memory.identity.scopes import StaffScope
from memory.identity.staff import SESSION_LENGTH, NotSignedIn

COOKIE = "tellonce_desk"
COOKIE_PATH = "/desk"
FAILURES_PER_ACCOUNT = "10 per 15 minutes"
FAILURES_PER_ADDRESS = "50 per 15 minutes"


def set_session_cookie(request: Request, response: Response, token: str) -> None:
    # Behind a proxy that ends TLS, only the Origin header shows that the browser used it.
    secure = request.url.scheme == "https" or request.headers.get("origin", "").startswith("https:")
    seconds = int(SESSION_LENGTH.total_seconds())
    response.set_cookie(COOKIE, token, seconds, path=COOKIE_PATH, secure=secure, httponly=True, samesite="strict")


class SameOrigin:
    """Refuses what a page of another origin asks for. SameSite alone would let a neighbouring subdomain or port in."""

    def __init__(self, public_url: str | None = None) -> None:
        self._public = "{0.scheme}://{0.netloc}".format(urlsplit(public_url)) if public_url else None

    async def __call__(self, connection: HTTPConnection) -> None:
        if not self._allows(connection):
            raise HTTPException(status.HTTP_403_FORBIDDEN, "A page of another site may not use this.")

    def _allows(self, connection: HTTPConnection) -> bool:
        if site := connection.headers.get("sec-fetch-site"):
            return site in ("same-origin", "none")
        host = connection.headers.get("host")
        return connection.headers.get("origin") in (None, self._public, f"http://{host}", f"https://{host}")


class Sessions:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._limiter = FixedWindowRateLimiter(MemoryStorage())
        self._per_account = parse(FAILURES_PER_ACCOUNT)
        self._per_address = parse(FAILURES_PER_ADDRESS)

    async def staff(self, connection: HTTPConnection) -> StaffScope:
        return await self._desk.staff(connection.cookies.get(COOKIE, ""))

    async def sign_in(self, request: Request, response: Response, email: str, password: str) -> StaffScope:
        account = (self._per_account, email.strip().lower())
        address = (self._per_address, request.client.host if request.client else "")
        # An account's attempt is counted before it is checked, so that guesses made at once all count.
        if not await self._limiter.test(*address) or not await self._limiter.hit(*account):
            raise TooMany("Too many failed attempts to sign in. Try again in 15 minutes.")
        try:
            token = await self._desk.sign_in(email, password)
        except NotSignedIn:
            await self._limiter.hit(*address)
            raise
        await self._limiter.clear(*account)
        set_session_cookie(request, response, token)
        return await self._desk.staff(token)

    async def sign_out(self, request: Request, response: Response) -> None:
        await self._desk.sign_out(request.cookies.get(COOKIE, ""))
        response.delete_cookie(COOKIE, path=COOKIE_PATH)
