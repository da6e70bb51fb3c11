"""What the console reports of a draft, a lesson and a case."""

from datetime import timedelta

import pytest

from memory.audit.eval_scores import Score
from tests.app.console.oversight.history import KETTLE
from tests.support.chat import chat_socket

NUMBER = "+12025550100"
QUESTION = "Do you sell gift cards?"
CASE = """
customers: {bo: {name: Bo}}
cases: [{name: Role, conversations: [{customer: bo, then: {facts: {role: null}}}]}]
"""


@pytest.fixture
def admin(console_server):
    return console_server.signed_in()


def decide(admin, verb, *parts):
    stamp = admin.get("/draft").json()["stamp"]
    admin.post(f"/draft/{verb}", json={"stamp": stamp, "parts": parts}).raise_for_status()


def test_publishing_an_older_draft_keeps_a_correction_from_the_trail(admin):
    admin.post("/knowledge/answer", json={"title": f"{QUESTION}\nAny vouchers?", "text": "No."}).raise_for_status()

    learnt = admin.post("/trail/lessons", json={"questions": [QUESTION], "answer": "Yes, in the shop."}).json()
    decide(admin, "publish", "knowledge")

    assert learnt == {"changed_draft": True}
    answers = {entry["title"]: entry["text"] for entry in admin.get("/knowledge/answer").json()["entries"]}
    assert answers == {QUESTION: "Yes, in the shop.", "Any vouchers?": "No."}


def test_a_second_article_of_one_title_is_remarked_on(admin):
    admin.post("/knowledge/article", json={"title": "returns", "text": "Never.", "source": "new"}).raise_for_status()

    assert [entry["same_title_in"] for entry in admin.get("/draft").json()["knowledge"]] == [["main"]]


def test_a_case_whose_field_was_removed_is_listed_as_failing(admin):
    admin.post("/cases", json={"text": CASE}).raise_for_status()
    admin.post("/files/policy/edits", json={"edits": [{"path": ["fields", "role"]}]}).raise_for_status()

    admin.post(f"/cases/{admin.get('/cases').json()[0]['id']}/run")

    assert "role" in admin.get("/cases").json()[0]["failures"][0]


def test_the_scores_of_a_draft_count_only_once_it_is_published(company, admin):
    admin.post("/cases", json={"text": CASE}).raise_for_status()

    def scores_after(verb):
        admin.post("/knowledge/article", json={"title": "Gifts", "text": "We wrap them."}).raise_for_status()
        case, stamp = admin.get("/cases").json()[0]["id"], admin.get("/draft").json()["stamp"]
        with company.store.writing() as memory:
            memory.saved_cases.note_run(company.tenant, case, stamp, [], Score(2, 1, 1, 1))
        admin.post("/cases/scores").raise_for_status()
        decide(admin, verb, "knowledge")
        with company.store.reading() as memory:
            return [
                score for _, score in memory.eval_scores.between(company.tenant, memory.now, memory.now + timedelta(1))
            ]

    assert scores_after("discard") == []
    assert scores_after("publish") == [Score(2, 1, 1, 1)]


def test_the_trail_names_a_handover_as_a_source(console_server, admin):
    with chat_socket(console_server.url) as chat:
        chat.hello()
        chat.say("I want to talk to a person")

    entries = admin.get(f"/trail/conversations/{chat.ticket.partition('.')[0]}").json()["entries"]

    assert [(one["kind"], one["text"]) for one in entries[-1]["sources"]] == [("handover", "Asked for a person.")]


def test_two_changes_to_one_helpdesk_are_both_kept(admin):
    first = {"kind": "webhook", "url": "http://127.0.0.1:9/hook"}
    admin.put("/helpdesks/hook", json={"endpoint": first}).raise_for_status()

    for change in ({"label": "Second line"}, {"answer_minutes": 5}):
        admin.put("/helpdesks/hook", json={"endpoint": first | change, "was": first}).raise_for_status()

    endpoint = admin.get("/helpdesks").json()["helpdesks"][0]["endpoint"]
    assert (endpoint["label"], endpoint["answer_minutes"]) == ("Second line", 5)


def put_number(admin, **values):
    return admin.put("/phone/numbers", json={"number": NUMBER, "agent": "default", "fallback": ""} | values)


def numbers(admin):
    return [(one["agent"], one["fallback"]) for one in admin.get("/phone").json()["numbers"]]


def test_two_changes_to_one_phone_number_are_both_kept_unless_they_clash(company, admin):
    edits = [{"path": ["agents", "sales"], "value": {}}]
    admin.post("/files/agents/edits", json={"edits": edits}).raise_for_status()
    decide(admin, "publish", "agents")
    put_number(admin).raise_for_status()
    was = {"agent": "default", "fallback": ""}

    put_number(admin, fallback="+12025550111", was=was).raise_for_status()
    put_number(admin, agent="sales", was=was).raise_for_status()
    clash = put_number(admin, fallback="+12025550122", was=was)

    assert clash.status_code == 412 and "+12025550111" in clash.text
    assert numbers(admin) == [("sales", "+12025550111")]
    put_number(admin, fallback="+12025550122", was=was, overwrite=True).raise_for_status()
    assert numbers(admin) == [("sales", "+12025550122")]


def test_an_edit_brings_back_no_phone_number_that_a_colleague_removed(admin):
    edit = put_number(admin, fallback="+12025550111", was={"agent": "default", "fallback": ""})

    assert (edit.status_code, numbers(admin)) == (412, [])


def test_adding_a_phone_number_again_leaves_the_first_as_it_is(admin):
    put_number(admin, fallback="+12025550111").raise_for_status()

    again = put_number(admin, number="(202) 555-0100", is_new=True)

    assert (again.status_code, numbers(admin)) == (409, [("default", "+12025550111")])


def test_a_customer_with_orders_gets_the_taught_answer_and_so_does_the_replay(company, console_server, admin):
    question, answer = "Can I get a VAT invoice for my order?", "Yes. Download it under Billing."
    token = company.token(company.customer(records=[KETTLE]))
    admin.post("/trail/lessons", json={"questions": [question], "answer": answer}).raise_for_status()

    with chat_socket(console_server.url) as chat:
        chat.hello(token=token)
        reply = chat.say(question)
    replay = admin.post("/trail/replay", json={"question": question, "conversation": chat.ticket.partition(".")[0]})

    assert answer in str(reply) and "A-100" not in str(reply)
    assert answer in replay.json()


def test_an_edit_on_an_older_page_brings_back_no_action_that_a_colleague_removed(admin):
    admin.post("/files/agents/edits", json={"edits": [{"path": ["actions", "refund"]}]}).raise_for_status()

    edit = {"path": ["actions", "refund", "within_days"], "value": 14, "was": None}
    refusal = admin.post("/files/agents/edits", json={"edits": [edit], "overwrite": True})

    assert refusal.status_code == 409 and "removed actions › refund" in refusal.text
    assert "refund" not in admin.get("/files/agents").json()["values"]["actions"]


def test_an_older_list_neither_removes_nor_undoes_what_a_colleague_has_written_since(admin):
    (shown,) = [one for one in admin.get("/knowledge/article").json()["entries"] if one["title"] == "Returns"]
    path, seen = f"/knowledge/article/{shown['id']}", {"state": shown["state"], "at": shown["at"]}
    admin.post("/knowledge/article", json={"id": shown["id"], "title": "Returns", "text": "Never."}).raise_for_status()

    refusals = [admin.delete(path, params=seen), admin.post(f"{path}/undo", params=seen)]

    assert [one.status_code for one in refusals] == [409, 409]
    assert admin.get(path).json()["text"] == "Never."


def test_one_question_shows_every_clash_even_at_the_end_of_a_long_text(admin):
    was = {"title": "Care", "text": "Wipe it daily. " * 60 + "Use soap."}
    admin.post("/knowledge/article", json=was).raise_for_status()
    entry = admin.get("/knowledge/article", params={"search": "soap"}).json()["entries"][0]["id"]
    theirs = {"title": "Cleaning", "text": was["text"].replace("soap", "vinegar")}
    admin.post("/knowledge/article", json={"id": entry, "was": was, **theirs}).raise_for_status()

    clash = admin.post("/knowledge/article", json={"id": entry, "was": was, "title": "Upkeep", "text": "Dust it."})

    assert clash.status_code == 412 and "Cleaning" in clash.text and "wrote “Use vinegar.”" in clash.text


def test_two_removals_do_not_open_the_widget_to_every_site(admin):
    both = ["https://a.example.com", "https://b.example.com"]
    admin.put("/widget/origins", json={"origins": both}).raise_for_status()

    answers = [admin.put("/widget/origins", json={"origins": [one], "was": both}).status_code for one in both]

    assert (answers, admin.get("/widget").json()["origins"]) == ([200, 409], both[:1])
