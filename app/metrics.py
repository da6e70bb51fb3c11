"""Prometheus's metrics. No label holds anything that a user typed."""

import time
from dataclasses import dataclass
from datetime import timedelta

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
)
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from handover.store import Memory

_METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
LATE = timedelta(seconds=10)


class Metrics:
    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        ProcessCollector(registry=self.registry)
        self.turns = self._histogram("turn_seconds", "From a message's arrival to its reply.", "channel")
        self.requests = self._histogram(
            "request_seconds", "Until an HTTP answer has been sent.", "method", "route", "status"
        )
        self.connections = self._gauge("connections", "Open in this process.", "kind")
        self.backlog = self._gauge("backlog", "Messages and new conversations that wait for this process.")
        self.told_to_wait = Counter(
            "told_to_wait", "Chats and messages put off for lack of room.", ["what"], "tellonce", registry=self.registry
        )
        self.database_up = self._gauge("database_up", "Whether this process reaches the database.")
        self.jobs = self._gauge("jobs", "Of the whole installation.", "state")
        self.late_turns = self._gauge("late_turns", "Conversations with a message that has waited for ten seconds.")
        self.waiting = self._gauge("handovers_waiting", "In the queue.", "tenant")
        self.longest_wait = self._gauge("longest_wait_seconds", "In the queue.", "tenant")

    def read(self, memory: Memory) -> None:
        for state, jobs in zip(("due", "failed"), memory.outbox.counts(), strict=True):
            self.jobs.labels(state).set(jobs)
        self.late_turns.set(len(memory.log.abandoned(LATE)))
        for tenant in memory.tenants.all():
            slug = memory.tenants.describe(tenant).slug
            waits = [memory.now - one.opened_at for one in memory.queue.unfinished(tenant) if one.in_queue]
            self.waiting.labels(slug).set(len(waits))
            self.longest_wait.labels(slug).set(max(waits, default=timedelta()).total_seconds())

    def _histogram(self, name: str, about: str, *labels: str) -> Histogram:
        return Histogram(name, about, labels, "tellonce", registry=self.registry)

    def _gauge(self, name: str, about: str, *labels: str) -> Gauge:
        return Gauge(name, about, labels, "tellonce", registry=self.registry)


@dataclass(frozen=True)
class Timing:
    app: ASGIApp
    metrics: Metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        began, code = time.perf_counter(), 500

        async def noting(message: Message) -> None:
            nonlocal code
            code = message.get("status", code)
            await send(message)

        try:
            return await self.app(scope, receive, noting)
        finally:
            method = scope["method"] if scope["method"] in _METHODS else "other"
            route = getattr(scope.get("route"), "path", "other")
            self.metrics.requests.labels(method, route, code).observe(time.perf_counter() - began)
