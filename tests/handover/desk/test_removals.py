"""A rep sees a removal before it is sent, and decides."""

import pytest

from tests.support.desk import DeskServer

SECRET = "Your temporary password is Kestrel#41"
CUT = "Your temporary password is [password removed]"


@pytest.fixture
def held(company, serve, cleanup):
    """A rep's browser, and the path of the conversation that they hold."""
    company.set_policy(lambda text: text.replace("never: []", "never: [{what: project name, words: [Bluebird]}]"))
    desk_server = DeskServer(company, serve(company.application), cleanup)
    _, path = desk_server.waiting_customer()
    sam = desk_server.signed_in()
    sam.post(f"{path}/claim").raise_for_status()
    return sam, path


def sent(sam, path):
    return [event["text"] for event in sam.get(f"{path}/events").json() if event["author"] == "rep"]


def test_what_a_rep_gives_out_for_a_parcel_goes_unasked(held):
    sam, path = held
    replies = ["Your return code is 447190", "The locker PIN is 5521", "Here: https://x.example/l?token=8f3Kd92LmQ7x"]

    for key, text in enumerate(replies):
        sam.post(f"{path}/messages", json={"text": text, "key": str(key)}).raise_for_status()

    assert sent(sam, path) == replies


def test_a_reply_waits_for_the_reps_decision_and_what_they_keep_stays(held):
    sam, path = held

    def say(text, key, **choice):
        return sam.post(f"{path}/messages", json={"text": text, "key": key, **choice})

    asked = say(SECRET, "1")
    assert (asked.status_code, asked.json()["removal"], sent(sam, path)) == (409, {"text": CUT, "may_keep": True}, [])

    say(SECRET, "1", secrets="remove")
    say(f"{SECRET} for Bluebird", "2", secrets="keep")
    say("Does that work?", "3")

    assert sent(sam, path) == [CUT, f"{SECRET} for [project name removed]", "Does that work?"]
    assert say(SECRET, "1").status_code == 200
    assert say("About Bluebird", "4").json()["removal"] == {"text": "About [project name removed]", "may_keep": False}


def test_notes_and_text_files_wait_likewise(held):
    sam, path = held
    note, file = {"text": SECRET, "key": "n", "secrets": "ask"}, {"name": "steps.txt", "key": "f"}
    content = f"Open the app.\n{SECRET}\n".encode()

    assert sam.post(f"{path}/notes", json=note).json()["removal"]["text"] == CUT
    assert sam.post(f"{path}/files", params=file, content=content).json()["removal"]["text"] == CUT

    assert sam.post(f"{path}/notes", json={**note, "secrets": "remove"}).json()["text"] == CUT
    seq = sam.post(f"{path}/files", params={**file, "secrets": "keep"}, content=content).json()["seq"]
    assert sam.get(f"{path}/files/{seq}").content == content


def test_a_transfer_waits_for_the_decision_about_its_note(held):
    sam, path = held
    transfer = {"team": "support", "note": SECRET}

    assert sam.post(f"{path}/transfer", json=transfer).json()["removal"]["text"] == CUT
    sam.post(f"{path}/messages", json={"text": "Still with you", "key": "1"}).raise_for_status()

    sam.post(f"{path}/transfer", json=transfer | {"secrets": "keep"}).raise_for_status()
