"""Every route refuses the wrong role and the wrong tenant. A new one fails here until the tables below know it."""

import asyncio
import json
import re
import threading
from datetime import date
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest.mock import Mock
from urllib.parse import urlencode

import httpx
import pytest
from fastapi.routing import iter_route_contexts
from starlette.routing import Mount

from app.server.application import create_app
from channels.mail.routes import mail_routes
from handover.helpdesks.settings import Credentials, Webhook
from memory.access.api_keys import Permission
from memory.config.saved_cases import SavedCases
from memory.config.yaml_editing import edited
from memory.conversations.attachments.uploads import inspect
from memory.conversations.mail.texts import WholeText
from memory.db.tables import all_tables
from memory.facts.facts import Writer
from memory.identity.scopes import Role
from memory.privacy.subject_requests import RequestKind
from tests.app.console.oversight.history import KETTLE, hold_refunds
from tests.support.company import Company
from tests.support.desk import session_of

SECRET = "quokka"
"""It stands in all that the first company holds."""

# The first pattern that matches "METHOD path" says what guards a route: a role at least, or something else.
GUARDS = {
    r"\w+ /api/v1/.*": "an API key, in api/test_access.py",
    r"\w+ /(openapi.json|healthz|readyz|console|desk|account|static|)": "nothing, as it holds no company's data",
    r"GET /metrics": "its own token, and it holds no company's data",
    r"(POST|DELETE) /(console|desk)/api/session": "a password, or the session that it ends",
    r"\w+ /console/api/password(/by-mail|/forgot|/link)?": "the token of a mailed link",
    r"\w+ /mail/confirm/\{token\}": "the token of a mailed link",
    r"OPTIONS /call-in/\{tenant\}": "nothing, as it only tells a browser that it may ask",
    r"WS /voice/\{tenant\}/browser": "nothing, as anybody may call",
    r"\w+ /voice/(\{tenant\}/)?twilio.*|POST /(helpdesks|sms)/.*": "signature",
    r"\w+ /(chat|account/api|call-in)/\{tenant\}.*": "ticket",
    r"\w+ /desk/api/(fields|incidents.*)": Role.SUPERVISOR,
    r"\w+ /desk/api/.*": Role.REP,
    r"\w+ /console/api/(session|account.*)|GET /console/api/customers(/\{customer\}(/records)?)?": Role.REP,
    r"POST /console/api/privacy/requests/\{request\}/(export|erasure)": Role.ADMIN,
    r"GET /console/api/(phone|helpdesks)|PUT /console/api/phone/switch": Role.SUPERVISOR,
    r"\w+ /console/api/(knowledge|uploads/knowledge|draft|changes|preview|cases)\b.*": Role.SUPERVISOR,
    r"\w+ /console/api/(insights|trail|approvals|audit|privacy|customers|duplicates)\b.*": Role.SUPERVISOR,
    r"\w+ /console/api/.*": Role.ADMIN,
}
# Values in a path that are the same in every company. Any other names a thing of the first company's.
COMMON = {"kind", "number", "what", "field", "seq"}
MAKES_ITS_OWN = (
    "PUT /console/api/helpdesks/{name}",
    "POST /console/api/checks/procedures/{name}",
    "PUT /console/api/files/agents/procedures/{name}",
)


def bodies(ids, url):
    """What each route is sent, by the end of its "METHOD path". It need not succeed, but must pass validation."""
    member, text = {"name": "Bo", "role": "rep"}, {"text": "Hello", "key": "k"}
    two, proof = {"one": ids["customer"], "other": ids["other"]}, {"password": "wrong", "code": "000000"}
    script = {"customers": {"bo": {"name": "Bo"}}, "conversations": [{"customer": "bo"}]}
    return {
        "/account/password": {"password": "wrong", "new": "a new long password"},
        r"/account/second-factor.*": proof,
        "/company": {"name": "Other", "region": "US", "timezone": "UTC"},
        "POST /console/api/staff": {**member, "email": "bo@example.com"},
        r"PUT .*/staff/\{staff\}": member,
        "/deactivate": {},
        "/edits": {"edits": []},
        r"PUT .*/files/\{kind\}": {"text": "fields: {}", "stamp": "old"},
        r"/checks/\w+/\{\w+\}": {"text": "{}"},
        r"PUT .*/(procedures|sections)/\{\w+\}": {"text": "{}", "was": "old"},
        r"/procedures/\{name\}/remove": {"was": "old"},
        "api/knowledge/article": {"id": ids["entry"], "title": "Title", "text": "Text"},
        "api/knowledge/answer": {"title": "A question?", "text": "An answer."},
        "/knowledge/site": {"address": url},
        "/remove-source": {"source": "default"},
        "/draft/(publish|discard)": {"stamp": "old", "parts": ["knowledge"]},
        "/widget/origins": {"origins": []},
        "/phone/(numbers|numbers/remove|fallback)": {"number": "+12025550100"},
        "/phone/switch|/typing|PATCH .*/memory": {"on": False},
        "POST /console/api/keys/api": {"name": "Key", "permissions": ["read"]},
        "/rotate": {"overlap_hours": 1},
        "POST /console/api/preview": script,
        "/cases/recorded": {"name": "Case", "script": script},
        "POST /console/api/cases": {"text": "none", "replaces": ids["case"]},
        r"PUT .*/helpdesks/\{name\}": {"endpoint": {"kind": "webhook", "url": url}},
        "PUT /console/api/model": {"settings": {"url": url, "model": "a-model"}},
        "/replay": {"question": "Why?", "conversation": ids["conversation"]},
        "/lessons": {"questions": ["Why?"], "answer": "Because.", "conversation": ids["conversation"]},
        r"/approvals/(actions|writes)/\{\w+\}": {"approve": True},
        r"/sample/\{fact\}": {"right": True},
        "/sign-offs": {"month": "2027-03-01"},
        "/privacy/requests": {
            "kind": "erase",
            "reference": "1",
            "received_on": "2027-03-01",
            "customer": ids["customer"],
        },
        r"/requests/\{request\}": {"due_on": "2027-05-01"},
        "/erasure": {"card": True},
        "/closing": {"outcome": "withdrawn"},
        "/addresses|POST .*/code": {"address": "new@example.com"},
        "/duplicates/merges": {**two, "reason": "The same"},
        "/duplicates/apart": two,
        "/messages|/notes": text,
        "/draft-keys": {"conversations": [ids["conversation"]]},
        "/read": {"seq": 1},
        "PUT .*/code": {"digits": "123456"},
        "/checklist": {"customer": ids["customer"], "passed": []},
        r"\}/customer": {"name": "Bo", "email": "bo@example.com"},
        "/presence": {"presence": "available"},
        "/search": {"query": SECRET[:4]},
        r"/\{field\}": {"value": "buyer"},
        r"/\{promise\}": {"kept": True},
        "/replies": {"shortcut": "bye", "text": "Bye", "id": ids["reply"]},
        r"/\{matter\}": {"accept": True},
        "/tags(/remove)?": {"tag": "late"},
        r"/promises(/\{noted\})?": {"text": "We will call"},
        "/translations": {"seqs": [1]},
        "/translated-draft": {"text": "Hello", "into": "fr"},
        "/gaps/article": {"wordings": ["Why?"]},
        "/snooze": {"hours": 1},
        "/letters": {**text, "via": "email"},
        r"/incidents(/\{incident\})?(/reach)?": {"title": "Outage"},
        "/rating": {"score": 5},
    }


class Server:
    def __init__(self, app, ids, url):
        self.app, self.ids, self._bodies = app, ids, bodies(ids, url)
        self.routes = [
            f"{method} {route.path or route.route.path}"
            for route in iter_route_contexts(app.routes)
            for method in sorted(route.methods or ["GET" if isinstance(route.route, Mount) else "WS"])
        ]

    def guarded_by(self, *guards):
        return [route for route in self.routes if guard_of(route) in guards]

    async def call(self, route, session=None, headers=(), ticket=None, **ids):
        """Return the status and the answer. A socket that is refused gives 403."""
        method, pattern = route.split()
        path = pattern.format(**self._ids_for(route) | ids)
        query = {"name": "a.txt", "key": "k", "id": self.ids["fact"], "q": SECRET[:4], "leg": 1, "call": "c"}
        headers = {**dict(headers), **({"cookie": f"tellonce_desk={session}"} if session else {})}
        body = next((body for end, body in self._bodies.items() if re.search(f"(?:{end})$", route)), {})
        if ticket:
            headers |= {"x-ticket": ticket["ticket"], "x-site-token": ticket["site_token"]}
            body = ticket if "call-in" in path else body
        if method == "WS":
            hello = {"type": "hello", "ticket": ticket["ticket"], "token": ticket["site_token"]} if ticket else None
            return await self._socket(path, headers, hello)
        transport = httpx.ASGITransport(self.app, raise_app_exceptions=False)
        async with httpx.AsyncClient(transport=transport, base_url="http://test") as client:
            sent = {"json": body} if method != "GET" else {}
            response = await client.request(method, f"{path}?{urlencode(query)}", headers=headers, **sent)
        return response.status_code, response.text

    def _ids_for(self, route):
        special = {
            "/files/{kind}": {"kind": "agents"},
            "/sections/": {"kind": "records"},
            "/knowledge/": {"kind": "article"},
            "/imports/": {"what": "customers"},
            "/memory/{what}": {"what": "field", "name": "role"},
            "/approvals/writes/": {"fact": self.ids["held"]},
        }
        return self.ids | next((ids for part, ids in special.items() if part in route), {})

    async def _socket(self, path, headers, hello):
        incoming, outgoing = asyncio.Queue(), asyncio.Queue()
        incoming.put_nowait({"type": "websocket.connect"})
        if hello:
            incoming.put_nowait({"type": "websocket.receive", "text": json.dumps(hello)})
        scope = {
            **{"type": "websocket", "scheme": "ws", "path": path, "raw_path": path.encode(), "query_string": b""},
            **{"client": ("127.0.0.1", 1), "server": ("test", 80), "extensions": {"websocket.http.response": {}}},
            "headers": [(name.encode(), value.encode()) for name, value in {"host": "test", **headers}.items()],
        }
        serving = asyncio.create_task(self.app(scope, incoming.get, outgoing.put))
        async with asyncio.timeout(60):
            first = await outgoing.get()
            # The desk's sockets say this before they have read anything.
            while first["type"] == "websocket.accept" or first.get("text") == '{"type":"ready"}':
                first = await outgoing.get()
            incoming.put_nowait({"type": "websocket.disconnect", "code": 1000})
            await serving
        refused = first["type"] != "websocket.send" or json.loads(first["text"])["type"] in ("refused", "error")
        return 403 if refused else 200, str(first)


def guard_of(route):
    return next((guard for pattern, guard in GUARDS.items() if re.fullmatch(pattern, route)), None)


def names_a_thing(route):
    return bool(set(re.findall(r"\{(\w+)\}", route)) - COMMON) and route not in MAKES_ITS_OWN


def rows_of(company):
    with company.store.reading() as memory:
        return {
            (table.__tablename__, row.id): row.model_dump()
            for table in all_tables()
            for row in memory.tx.rows(table, table.tenant_id == company.tenant.tenant)
        }


async def fill(company, url):
    """Give the company one of everything that a path can name. Return the ids, its admin's session, and a ticket."""
    ana = company.customer(f"Ana {SECRET}", records=[{**KETTLE, "item": f"{SECRET} kettle"}])
    ben, cy, dan = (company.customer(name) for name in ("Ben Okafor", "Cy Young", "Dan Lee"))
    hold_refunds(company)
    await company.told(ana, "I want a refund for the kettle", "Yes")
    chat = await company.chat(ana)
    await chat.say(f"My {SECRET} dishwasher does not drain")
    await chat.say("I want to talk to a person")
    session = session_of(company, f"Ada {SECRET}", Role.ADMIN)
    with company.store.writing() as memory:
        admin, visit = memory.staff.in_session(session), memory.visits.with_ticket(chat.line.ticket)
        scope, said = visit.scope, memory.log.events(visit)[2]
        ben, cy, dan = (memory.customers.scope(admin, one.id) for one in (ben, cy, dan))
        memory.queue.claim(admin, visit)
        memory.helpdesks.put(admin, "hook", Webhook(url=url), Credentials())
        memory.deliveries.start(visit, memory.queue.of(visit), "hook", SECRET)
        memory.duplicates.keep_apart(admin, ben, cy)
        memory.saved_replies.put(admin, "hi", SECRET, shared=True)
        hook = {"description": SECRET, "examples": ["Hang a hook"], "steps": [{"say": SECRET}]}
        memory.agents.publish(admin, edited(memory.agents.text(admin), ["procedures", "hook"], hook), author="Ada")
        SavedCases(memory.tx).put(admin, SECRET, SECRET)
        memory.incident_desk.declare(admin, f"{SECRET} outage")
        memory.articles.put(admin, f"About the {SECRET}", "It hops.")
        memory.commitments.make(scope, f"Send a {SECRET}", owed_by="Ada", due=date(2027, 1, 1))
        ids = {
            **{"tenant": "main", "name": "hook", "field": "role", "number": 1, "kid": company.site_key.kid},
            **{"customer": ana.id, "subject": ana.id, "other": ben.customer, "conversation": visit.conversation},
            "staff": memory.staff.add(admin, "sam@example.com", f"Sam {SECRET}", None).staff,
            "key": memory.api_keys.new(admin, SECRET, [Permission.READ])[0].id,
            "fact": memory.facts.replace(scope, "role", SECRET, author=Writer.API).id,
            "held": memory.facts.replace(scope, "product", SECRET, author=Writer.API, doubtful=True).id,
            "dispute": memory.conflicts.flag(scope, memory.records.of(scope)[0], SECRET, said).id,
            "link": memory.customers.link(scope, dan, decided_by="Ada", reason=SECRET).id,
            "request": memory.subject_requests.log(
                admin, RequestKind.EXPORT, SECRET, date(2027, 3, 1), customer=cy.customer
            ),
            "address": memory.customers.describe(scope).addresses[0].id,
            "note": memory.notes.add(admin, visit, SECRET, "note").id,
            "seq": memory.attachments.add(visit, inspect("a.txt", SECRET.encode()), "file").seq,
        }
        file = memory.log.events(visit, ids["seq"] - 1)[0]
        memory.mail_texts.keep(visit, file, file.text, WholeText(f"A {SECRET}"), quotes=False)
    first = dict(list(rows_of(company)))
    tables = {"entry": "article", "case": "saved_case", "decision": "distinct_pair", "reply": "saved_reply"}
    tables |= {"promise": "commitment", **{one: one for one in ("action", "delivery", "incident")}}
    ids |= {name: first[table] for name, table in tables.items()}
    # A second one, as the first is closed by its own route.
    ids["matter"] = company.write(
        ana, lambda m, own: m.commitments.make(own, "Call", owed_by="Ada", due=date(2027, 1, 1))
    ).id
    ids["noted"] = company.write(ana, lambda m, own: m.commitments.make(own, "Write", owed_by="Ada", due=None)).id
    return ids, session, {"ticket": chat.line.ticket, "site_token": company.token(ana)}


class _Unhelpful(BaseHTTPRequestHandler):
    """Stands for the helpdesk and the help site. It answers everything with 501."""

    def log_message(self, *_):
        pass


@pytest.fixture
def url(cleanup):
    server = cleanup.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), _Unhelpful))
    threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
    cleanup.callback(server.shutdown)
    return f"http://127.0.0.1:{server.server_port}/"


async def test_every_route_refuses_the_wrong_role_and_the_wrong_tenant(new_company, url):
    twilio = {"twilio_account_sid": "AC" + "1" * 32, "twilio_auth_token": "t" * 32, "twilio_api_url": url}
    company = new_company(
        settings={**twilio, "twilio_number": "+12025550100", "public_url": "https://help.example.com"}
    )
    ids, admin, ticket = await fill(company, url)
    # No call gets as far as speech, and no mail is read.
    app = create_app(company.application, speech=Mock())
    app.include_router(mail_routes(Mock()))
    server, other = Server(app, ids, url), Company(company.application, company.codes, "other")
    sessions = {role: session_of(company, f"Sam {role}", role) for role in (Role.REP, Role.SUPERVISOR)}
    stranger, before = session_of(other, "Oz Other", Role.ADMIN), rows_of(company)
    strangers_token = other.token(other.customer())
    faults = [f"{route}: nothing is known to guard it" for route in server.guarded_by(None)]

    async def expect(who, route, holds, *given, **more):
        status, text = await server.call(route, *given, **more)
        if not holds(status) or (who != "its own" and SECRET in text.lower()):
            faults.append(f"{route}, for {who}: {status} {text[:200]}")

    for route in sorted(server.guarded_by(*Role), key=MAKES_ITS_OWN.__contains__):
        await expect("nobody", route, (403 if route.startswith("WS") else 401).__eq__)
        await expect("another site", route, (403).__eq__, admin, {"origin": "https://elsewhere.example.com"})
        for role in list(Role)[: list(Role).index(guard_of(route))]:
            await expect(role, route, (403).__eq__, sessions[role])
        allowed = (403, 404) if names_a_thing(route) else {*range(200, 500)} - {401, 422}
        await expect("another company", route, allowed.__contains__, stranger)
    for route in server.guarded_by("signature"):
        await expect("no signature", route, (401, 403).__contains__)
    for route in server.guarded_by("ticket"):
        # With a ticket that it cannot use and a good token, the chat's socket starts a new conversation.
        for token in (ticket["site_token"], *([] if route.startswith("WS") else [strangers_token])):
            given = {**ticket, "site_token": token}
            await expect("another company", route, (400, 403, 404).__contains__, ticket=given, tenant="other")
    assert rows_of(company) == before

    # The ids and the ticket are real, or the refusals above would prove nothing. No call is on, so none has audio.
    for route in ("GET /account/api/{tenant}/memory", "GET /chat/{tenant}/files/{seq}", "WS /chat/{tenant}"):
        await expect("its own", route, (200).__eq__, ticket=ticket)
    for route in sorted(
        filter(names_a_thing, server.guarded_by(*Role)), key=lambda route: not re.match("GET|.*/check$", route)
    ):
        if not route.endswith("/audio"):
            await expect("its own", route, lambda status: status < 500 and status not in (401, 403, 404, 422), admin)
    assert not faults, "\n".join(faults)
