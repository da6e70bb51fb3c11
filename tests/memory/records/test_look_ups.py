"""What a declared tool is sent, and what is made of its answer."""

from pathlib import Path

import pytest
from pydantic import ValidationError
from structlog.testing import capture_logs

from app.settings import Settings
from memory.kit.errors import Refused
from memory.records.records import RecordsDown
from memory.records.tools import LookUp
from tests.doubles.hotel import KEY
from tests.support.hotel import booking, declare_hotel, with_secret
from tests.support.procedures import declare


def scope_of(company, person):
    return company.read(person, lambda _, scope: scope)


def look_up(company, person, url, **arguments):
    declare(company, f"tools: {{a: {{get: '{url}', headers: {{Authorization: 'Bearer {{secret}}'}}}}}}")
    return company.application.records.read(scope_of(company, person), LookUp.of("a", arguments))


@pytest.mark.parametrize(
    ("value", "sent"), [("#W1", "%23W1"), ("../a?b=c", "..%2Fa%3Fb%3Dc"), ("%2e%2e", "%252e%252e"), ("{x}", "%7Bx%7D")]
)
def test_a_value_stays_one_part_of_the_address(company, hotel, ana, value, sent):
    assert look_up(company, ana, hotel.url + "/things/{id}/parts?q={id}&v=2", id=value, size=[1, 2], new=True) is None

    (request,) = hotel.received
    assert request.path == f"/things/{sent}/parts"
    assert request.query == {"q": [value], "v": ["2"], "size": ["1", "2"], "new": ["true"], "customer": ["ana.costa"]}


@pytest.mark.parametrize("value", [".", "..", "", None, ["a"], "x" * 70_000], ids=lambda value: str(value)[:5])
def test_a_value_that_would_change_the_path_is_not_sent(company, hotel, ana, value):
    with pytest.raises(RecordsDown):
        look_up(company, ana, hotel.url + "/things/{id}/parts", id=value)
    assert hotel.received == []


def test_no_argument_can_stand_in_for_the_customer(company, hotel, ana):
    look_up(company, ana, hotel.url + "/rooms", customer="ben")
    with pytest.raises(RecordsDown):
        look_up(company, ana, hotel.url + "/rooms?guest={customer}", guest="ben")

    assert [request.query for request in hotel.received] == [{"customer": ["ana.costa"]}]


@pytest.mark.parametrize(("tenant", "host"), [("other", "127.0.0.1"), ("main", "localhost")])
def test_a_secret_is_only_for_its_own_tenant_and_server(new_company, hotel, tenant, host):
    company = with_secret(new_company, hotel.server, tenant)

    with capture_logs() as logs, pytest.raises(RecordsDown, match=f"Add main@{host}:.* to TELLONCE_TOOL_SECRETS"):
        look_up(company, company.customer(), hotel.url.replace("127.0.0.1", host) + "/rooms")
    assert hotel.received == []
    assert KEY not in str(logs)


def test_a_secret_that_the_server_quotes_goes_no_further(company, hotel, ana):
    hotel.mishaps["GET"] = [(200, {"seen": f"Bearer {KEY}"})]

    assert look_up(company, ana, hotel.url + "/rooms") == {"seen": "Bearer ***"}


def test_a_secret_is_hidden_however_the_server_escapes_it(new_company, hotel):
    company = new_company(settings={"tool_secrets": f"main@{hotel.server}=c2VjcmV0/a+b="})
    # As PHP and .NET write JSON.
    hotel.mishaps["GET"] = [(200, rb'{"seen": ["c2VjcmV0\/a+b="], "c2VjcmV0/a\u002Bb=": 1}')]

    assert look_up(company, company.customer(), hotel.url + "/rooms") == {"seen": ["***"], "***": 1}


def test_a_faulty_setting_is_named_without_its_secret():
    with pytest.raises(ValidationError) as refusal:
        Settings(tool_secrets=f"main@a.example=one, {KEY}")

    assert refusal.value.errors()[0]["msg"].endswith("entry 2 is not like main@api.example.com=SECRET")


def test_a_server_on_a_network_that_is_not_allowed_is_not_reached(new_company, hotel):
    company = new_company(settings={"allowed_networks": (), "tool_secrets": f"main@{hotel.server}={KEY}"})

    with pytest.raises(RecordsDown, match="TELLONCE_ALLOWED_NETWORKS"):
        look_up(company, company.customer(), hotel.url + "/rooms")
    assert hotel.received == []


@pytest.mark.parametrize(
    "mishap",
    [
        *("hang", "trickle", (302, {}), (500, {}), (403, {}), (200, "x" * 2_100_000)),
        *((200, {"other": []}), (200, {"data": [{"status": "no id"}]})),
    ],
    ids=lambda mishap: str(mishap)[:20],
)
async def test_a_list_that_does_not_come_whole_is_an_outage(company, hotel, ana, mishap):
    chat = await company.chat(ana)
    hotel.mishaps["GET"] = [mishap]

    assert "can't reach our records" in await chat.say("When is my booking?")
    assert all(request.path != "/elsewhere" for request in hotel.received)


def test_a_tools_records_keep_what_is_declared_and_stand_beside_the_others(company, hotel):
    ana = company.customer(records=[{"kind": "order", "id": "A-1"}, {"kind": "booking", "id": "OLD"}])
    line = {"name": "Breakfast", "options": {"diet": "vegan"}, "price": 12.5, "sku": "X9", "id": 7}
    hotel.bookings["ana.costa"] = [booking(passport="X123", total=None, items=[line])]

    listed, order = company.application.records.of(scope_of(company, ana))

    assert (order.id, listed.id, str(listed.date), listed.fields) == ("A-1", "B-310", "2027-03-12", {"room": "attic"})
    assert [(one.id, one.options, one.fields) for one in listed.items] == [("7", "diet: vegan", {"sku": "X9"})]


def test_a_customer_whom_the_system_does_not_know_has_no_records(company, hotel):
    declare_hotel(company, hotel)

    assert company.application.records.of(scope_of(company, company.customer("Ben Okafor"))) == []


def test_the_manuals_first_example_is_accepted(company):
    manual = (Path(__file__).parents[3] / "docs/setup/tools.md").read_text(encoding="utf-8")

    declare(company, manual.split("```yaml")[1].split("```")[0])


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("get: 'http://api.example.com/a'", "use https"),
        ("get: 'https://{shop}.example.com/a'", "not in the host"),
        ("get: 'https://example.com{path}'", "not in the host"),
        ("get: 'https://me:pw@example.com/a'", "no user name"),
        ("get: 'https://example.com/a?key={secret}'", "goes in `headers`"),
        ("get: 'https://example.com/{a.b}'", "one name in braces"),
        ("mcp: 'npx some-server'", "begins with https://"),
        ("get: 'https://example.com', pick: 'a[?'", "not valid JMESPath"),
        ("get: 'https://example.com', pick: 'lenght(a)'", "no function `lenght`"),
        ("get: 'https://example.com', headers: {Host: other.example}", "set for you"),
        ("get: 'https://example.com', headers: {Authorization: Bearer abc}", "TELLONCE_TOOL_SECRETS"),
        ("get: 'https://example.com', headers: {X-User: '{name}'}", "only placeholder"),
    ],
)
def test_a_faulty_tool_is_refused_with_its_line(company, keys, cause):
    with pytest.raises(Refused, match=f"line 3: .*{cause}"):
        declare(company, f"tools:\n  a: {{{keys}}}")
