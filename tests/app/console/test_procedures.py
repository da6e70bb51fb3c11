"""Writing procedures in the console."""

import pytest

from memory.config.agents import Setup, built_in_procedures
from memory.config.yaml_reading import parse_yaml

AT = "files/agents/procedures"
TEXT = """# Ask the kitchen before changing this.
description: Book a table
examples: [Book a table, I want to reserve a table]
steps:
  - {slot: guests, type: number, ask: "For how many?"}  # children too

  - if: guests > 8
    then:
      - hand_over: Our events team takes over.
  - do: book
    confirm: book a table for {guests}
# The end.
"""


@pytest.fixture
def admin(console_server):
    return console_server.signed_in()


def file_of(admin):
    return admin.get("files/agents").json()


def set_file(admin, text):
    admin.put("files/agents", json={"text": text, "stamp": file_of(admin)["stamp"]}).raise_for_status()


def save(admin, name, text, was=None, **more):
    return admin.put(f"{AT}/{name}", json={"text": text, "was": was, **more})


def check(admin, text):
    return admin.post("checks/procedures/book", json={"text": text}).json()


def test_a_procedure_comes_back_as_it_was_typed_and_leaves_the_rest_of_the_file_alone(admin):
    before = file_of(admin)["text"]

    assert save(admin, "book", TEXT).json()["text"] == TEXT
    save(admin, "book_again", TEXT).raise_for_status()
    changed = TEXT.replace("8", "10")
    assert save(admin, "book", changed, TEXT).json()["text"] == changed
    assert admin.get(f"{AT}/book_again").json()["text"] == TEXT
    assert file_of(admin)["text"].startswith(before)

    for name, was in (("book", changed), ("book_again", TEXT)):
        admin.post(f"{AT}/{name}/remove", json={"was": was}).raise_for_status()
    assert file_of(admin)["text"].strip() == before.strip()


@pytest.mark.parametrize(
    "file",
    [
        "{agents: {default: {}}}",
        "agents: {default: {}}\nprocedures: {book: {description: B, examples: [b], steps: [say: Hello]}}",
        "agents:\n    default:\nprocedures:\n    book: &b\n        description: B\n        examples: [b]\n"
        "        steps: [say: Hello]\n    other: *b\n",
    ],
)
def test_a_procedure_is_saved_whatever_the_layout_of_the_file(admin, file):
    set_file(admin, file)
    others = {name: one for name, one in file_of(admin)["values"]["procedures"].items() if name != "book"}

    save(admin, "book", TEXT, admin.get(f"{AT}/book").json().get("was")).raise_for_status()

    procedures = file_of(admin)["values"]["procedures"]
    assert procedures.pop("book")["description"] == "Book a table"
    assert procedures == others


SHARING = """# Ours
agents:
  default:
procedures:
  book: &book
    # Ask Sue
    description: Book
    examples: &examples [Book a table]
    steps: [say: Hello]
  same: *book  # for now
  alike:
    <<: *book
    description: Alike  # or so
  other:
    # Ask Bo
    description: Other
    steps: [say: Hello]
    examples: *examples
"""


@pytest.mark.parametrize("name", ["book", "same", "alike", "other"])
def test_changing_or_removing_one_that_shares_an_anchor_keeps_the_others_and_the_comments(admin, name):
    set_file(admin, SHARING)
    wanted, was = file_of(admin)["values"]["procedures"], admin.get(f"{AT}/{name}").json()["was"]

    save(admin, name, was.replace("Book a table", "Reserve") + "# New\n", was).raise_for_status()

    wanted[name]["examples"] = ["Reserve"]
    assert file_of(admin)["values"]["procedures"] == wanted
    lost = [
        one for one in ("Ours", "Ask Sue", "for now", "or so", "Ask Bo", "New") if one not in file_of(admin)["text"]
    ]
    assert lost == []

    set_file(admin, SHARING)
    admin.post(f"{AT}/{name}/remove", json={"was": was}).raise_for_status()
    del wanted[name]
    assert file_of(admin)["values"]["procedures"] == wanted
    assert "# Ours" in file_of(admin)["text"]


@pytest.mark.parametrize(
    ("old", "new", "line", "cause", "is_drawn"),
    [
        ("guests > 8", "gests > 8", 7, "Did you mean `guests`?", True),
        ("    confirm:", "    confrim:", 11, "no such key", False),
        ("    then:", "   then:", 8, "not valid YAML", False),
        ("description: Book a table\n", "", 2, "description: this key is required", False),
        (TEXT, "just words", 1, "dictionary", False),
        (TEXT, "", None, "empty", False),
        (TEXT, "~", None, "empty", False),
    ],
)
def test_a_fault_is_named_with_its_line_in_the_text_and_is_not_saved(admin, old, new, line, cause, is_drawn):
    checked = check(admin, text := TEXT.replace(old, new))

    (fault,) = checked["faults"]
    assert (fault["line"], bool(checked["chart"])) == (line, is_drawn) and cause in fault["cause"]
    assert cause in save(admin, "book", text).text
    assert not file_of(admin)["changed"]


def test_the_chart_has_a_box_for_each_step_and_an_arrow_for_each_way_on(admin):
    guide = """
description: No sound
guide: true
examples: [There is no sound]
steps:
  - ask: Is it muted?
    no: cable
  - try: Unmute it.
  - {name: cable, try: Check the cable.}
"""
    boxes = [(box["line"], {a["label"]: a["to"] for a in box["arrows"]}) for box in check(admin, guide)["chart"]]

    no_help = "If it does not help"
    assert boxes == [(6, {"Yes": 1, "No": 2}), (8, {no_help: 2}), (9, {no_help: 3}), (None, {})]


@pytest.mark.parametrize("name", built_in_procedures())
def test_a_copy_of_a_built_in_one_takes_its_place_with_its_steps_and_rules(admin, name):
    set_file(admin, f"agents:\n  default: {{actions: [{name}]}}\nactions:\n  {name}: {{approval_above: 50}}\n")
    before = file_of(admin)

    text = admin.get(f"{AT}/{name}").json()["text"]
    saved = save(admin, name, text).json()

    old, new = (parse_yaml(file["text"], Setup, "agents") for file in (before, file_of(admin)))
    assert new.actions == {} and "<<" not in text
    assert new.procedures[name].model_dump() == old.programs[name].procedure.model_dump()
    admin.post(f"{AT}/{name}/remove", json={"was": saved["was"], "back_to_built_in": True}).raise_for_status()
    assert file_of(admin)["values"] == before["values"]


def test_nobody_replaces_or_removes_a_colleagues_change_unawares(admin):
    save(admin, "book", TEXT)
    save(admin, "book", TEXT.replace("8", "10"), TEXT)
    mine = TEXT.replace("8", "6")

    assert save(admin, "book", mine, TEXT).status_code == 412
    assert save(admin, "refund", mine, is_new=True).status_code == 409
    assert admin.post(f"{AT}/book/remove", json={"was": TEXT}).status_code == 409
    assert save(admin, "book", mine, TEXT, overwrite=True).json()["text"] == mine


def test_a_kind_of_record_that_a_procedure_needs_cannot_be_taken_away(admin):
    kinds = "# Ours\nbooking: {fields: [guests]}\n"
    assert admin.put("files/agents/sections/records", json={"text": kinds, "was": None}).json()["text"] == kinds
    save(admin, "book", TEXT.replace("steps:\n", "steps:\n  - {slot: booking, type: record}\n")).raise_for_status()

    refused = admin.put("files/agents/sections/records", json={"text": "", "was": kinds})

    assert "In procedures › book" in refused.text and "`booking` is no kind of record" in refused.text
    assert admin.get("preview/kinds").json()["booking"] == ["guests"]


def test_the_review_names_the_procedures_that_change(admin):
    save(admin, "book", TEXT)
    edits = [{"path": ["actions", "refund", "approval"], "value": True}, {"path": ["actions", "open_task"]}]
    admin.post("files/agents/edits", json={"edits": edits}).raise_for_status()

    (file,) = admin.get("draft").json()["files"]

    changes = {one["name"]: one["state"] for one in file["procedures"]}
    assert changes == {"book": "added", "refund": "changed", "open_task": "removed"}


def test_a_saved_case_keeps_the_types_of_a_records_own_fields(admin):
    record = {"kind": "order", "id": "7", "fields": {"zip": "10001", "guests": 2, "paid": True}}
    script = {"customers": {"ivy": {"name": "Ivy", "records": [record]}}, "conversations": [{"customer": "ivy"}]}
    admin.post("cases/recorded", json={"name": "Types", "script": script}).raise_for_status()

    (case,) = admin.get("cases").json()

    (played,) = admin.post(f"cases/{case['id']}/run").json()["conversations"]
    assert played["records"]["7"]["fields"] == record["fields"]
