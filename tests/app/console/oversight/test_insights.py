import csv
import io
from datetime import timedelta

import pytest

from memory.audit.eval_scores import Score
from memory.audit.llm_calls import Call, Outcome, Purpose
from memory.identity.scopes import Role
from tests.app.console.oversight.history import UNANSWERABLE, play
from tests.support.company import Company

MARCH = {"first": "2027-03-01", "last": "2027-03-03"}
RIGHT = {
    "resolution": (2, 12),
    "answered": (4, 12),
    "handover": (4, 12),
    "abandonment": (3, 12),
    "repeat_request": (2, 5),
    "recognition": (5, 6),
    "came_back": (1, 5),
    "gaps": (1, 12),
    "actions": (0, 1),
}


async def figures(staffer, **period):
    return {figure["id"]: figure["drawn"] for figure in (await staffer.get("insights", **period))["figures"]}


def shares(found):
    return {name: (found[name]["total"]["part"], found[name]["total"]["whole"]) for name in RIGHT}


def table(figure):
    return {row["label"]: [one["value"] for one in row["values"]] for row in figure["rows"]}


@pytest.mark.both_databases
async def test_a_known_history_gives_its_figures_and_keeps_them_once_it_has_expired(company, ada):
    await play(company)

    found = await figures(ada, **MARCH)

    assert shares(found) == RIGHT
    assert table(found["conversations"]) == {
        "2027-03-01": [5, 0, 0, 0],
        "2027-03-02": [6, 1, 0, 0],
        "2027-03-03": [None] * 4,
    }
    assert table(found["resolution"])["2027-03-01"] == [0, 1 / 5]
    assert table(found["abandonment"])["2027-03-02"] == [1 / 7, 1 / 7]
    assert table(found["waiting"]) == {"2027-03-01": [40, 40], "2027-03-02": [100, 100], "2027-03-03": [None, None]}
    assert found["satisfaction"]["total"] == {"value": 3.5, "part": None, "whole": 2}
    assert table(found["reasons"]) == {"Asked": [3], "Approval": [1]}
    assert table(found["actions"]) == {"Refund": [0, 0, 1, 0, 0, 0]}
    assert [gap["wordings"] for gap in await ada.get("insights/gaps", **MARCH)] == [[UNANSWERABLE.rstrip("?")]]
    assert (await ada.get("insights/staleness"))["drawn"]["total"] == {"value": 0, "part": 0, "whole": 1}
    for filters, count in (
        ({"ending": "abandoned,left_queue"}, 3),
        ({"trait": "repeated"}, 2),
        ({"channel": "phone"}, 1),
        ({}, 12),
    ):
        assert len(await ada.get("trail", **MARCH, **filters)) == count

    month = await ada.get("audit", month="2027-03-01")
    version = next(field for field in month["fields"] if field["field"] == "product_version")
    assert (version["held"], version["written"], version["used"]) == (1, 1, 1)
    assert (month["customers"], month["chores"]["approvals"], month["chores"]["to_review"]) == (3, 1, 1)

    other = ada.colleague(Role.ADMIN, "Oz Other", Company(company.application, company.codes, "other"))
    assert {figure["total"]["value"] for figure in (await figures(other, **MARCH)).values()} == {None}

    await company.later(days=200)
    await company.later(hours=1)
    assert await ada.get("trail", **MARCH) == []
    assert shares(await figures(ada, **MARCH)) == RIGHT
    assert (await ada.get("insights/staleness"))["drawn"]["total"] == {"value": 1, "part": 1, "whole": 1}
    following = await figures(ada, first="2027-03-02", last="2027-03-02")
    assert (following["conversations"]["total"]["value"], following["conversations"]["before"]["value"]) == (7, 5)
    assert table((await figures(ada, first="2027-02-15", last="2027-09-15"))["conversations"])["2027-03-01"][0] == 11


async def test_days_are_the_companys_own(company, ada):
    with company.store.writing() as memory:
        memory.tenants.change(company.tenant, "Acme", region="US", timezone="Pacific/Honolulu")
    await company.told(None, "What is your returns policy?")

    found = await figures(ada, first="2027-02-28", last="2027-03-01")

    assert [values[0] for values in table(found["conversations"]).values()] == [1, None]


async def test_latency_tokens_and_the_cases_scores(company, ada):
    chat = await company.chat()
    for key, milliseconds in enumerate((120, 80, 2000)):
        with company.store.writing() as memory:
            said = memory.log.hear(
                memory.visits.with_ticket(chat.line.ticket), "What is your returns policy?", str(key)
            )
            memory.llm_calls.note(company.tenant, said.id, [Call("a-model", Purpose.READING, Outcome.USED, 300, 20)])
        company.clock.advance(timedelta(milliseconds=milliseconds))
        chat.assistant.wake(company.tenant.tenant, chat.line.conversation)
        await chat.assistant.settled()
        with company.store.writing() as memory:
            memory.eval_scores.note(company.tenant, Score(retrieved=4, relevant=key + 1, needed=6, found=3))

    found = await figures(ada, **MARCH)

    assert table(found["latency"])["2027-03-01"] == [120, 2000]
    assert table(found["tokens"])["2027-03-01"] == [900, 60]
    assert (found["retrieval_precision"]["total"]["value"], found["recall_coverage"]["total"]["value"]) == (0.75, 0.5)


async def test_the_csv_file_holds_no_formula_and_no_zero_for_no_data(company, ada):
    company.set_policy(lambda text: text.replace("label: role", "label: '=cmd(1);@sum(2)'"))
    await company.told(None, UNANSWERABLE)

    response = await ada.ask("GET", "insights.csv", params=MARCH)

    rows = list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))
    totals = {row["figure"]: row["value"] for row in rows if row["row"] == "Total"}
    assert (totals["Conversations"], totals["Knowledge gaps"], totals["Satisfaction"]) == ("1", "1.0", "")
    assert {"'=cmd(1);'@sum(2)", UNANSWERABLE.rstrip("?")} <= {row["row"] for row in rows}


async def test_a_period_that_cannot_be_is_refused_with_the_cause(ada):
    for period, cause in (
        ({"first": "2027-03-02", "last": "2027-03-01"}, "ends before"),
        ({"first": "2020-01-01"}, "731 days"),
        ({"last": "0001-01-01"}, "years"),
        ({"first": "9999-12-31", "last": "9999-12-31"}, "years"),
    ):
        response = await ada.ask("GET", "insights", params=period)
        assert (response.status_code, cause in response.text) == (400, True)


async def test_a_conversation_is_resolved_only_on_the_customers_word(company, ada):
    problem = "My dishwasher does not drain"
    await company.told(company.customer(), problem, "That fixed it, thanks")
    await company.told(company.customer("Ben Okafor"), problem)
    await company.told(None, "What is your returns policy?")

    found = shares(await figures(ada, **MARCH))

    assert (found["resolution"], found["answered"]) == ((1, 3), (1, 3))
