"""How long the oversight pages take to read, for a company of 100,000 customers on SQLite. It needs no data."""

import asyncio
import time
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import httpx

from app.server.application import create_app
from app.settings import Settings
from app.wiring import Application, build
from benchmarks.support.history import START, hold, multiply
from handover.analytics.daily_counts import update_daily_counts
from handover.staff_sessions import COOKIE
from memory.db.engine import SQLITE_FILE
from memory.identity.scopes import StaffScope
from memory.kit.clock import SetClock

CUSTOMERS = 100_000
ROUNDS = 3


def run(data: Path) -> dict[str, float]:
    with TemporaryDirectory() as folder:
        clock = SetClock(START)
        application = build(Settings(data_dir=Path(folder), database_url=None), clock=clock)
        with closing(application.store):
            admin = asyncio.run(hold(application, clock))
            rows = multiply(Path(folder, SQLITE_FILE), CUSTOMERS)
            started = time.perf_counter()
            update_daily_counts(application.store, admin)
            counting = {"count_all_days_s": time.perf_counter() - started}
            sizes = {"customers": CUSTOMERS, "conversations": rows["conversation"], "messages": rows["message"]}
            return sizes | counting | asyncio.run(time_pages(application, admin))


async def time_pages(application: Application, admin: StaffScope) -> dict[str, float]:
    with application.store.writing() as memory:
        cookies = {COOKIE: memory.staff.start_session(admin)}
        customer = memory.customers.known_as(admin, "C0").customer
    pages = {
        "insights": "insights",
        "insights_year": "insights?first=2026-04-02",
        "staleness": "insights/staleness",
        "gaps": "insights/gaps",
        "trail": "trail",
        "trail_filtered": "trail?trait=rated_low",
        "approvals": "approvals",
        "sample": "approvals/sample",
        "audit": "audit?month=2027-03-01",
        "search": "customers?q=ana+barson",
        "briefing": f"customers/{customer}",
        "customers_duplicates": f"customers/{customer}/care",
        "duplicates": "duplicates",
    }
    transport, figures = httpx.ASGITransport(create_app(application)), {}
    async with httpx.AsyncClient(transport=transport, base_url="http://bench/console/api", cookies=cookies) as client:
        for name, path in pages.items():
            times = []
            for _ in range(ROUNDS):
                started = time.perf_counter()
                (await client.get(path)).raise_for_status()
                times.append(1000 * (time.perf_counter() - started))
            figures[f"{name}_ms"] = round(median(times), 1)
    return figures
