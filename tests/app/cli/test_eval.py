import json
import re
from pathlib import Path

import pytest

EXAMPLE = re.search(
    r"```yaml\n(.*?)```", (Path(__file__).parents[3] / "docs/setup/cases.md").read_text(encoding="utf-8"), re.S
)[1]


@pytest.fixture
def evaluate(tmp_path, tellonce):
    def run(text, *options):
        (tmp_path / "cases.yaml").write_text(text, encoding="utf-8")
        return tellonce("eval", tmp_path / "cases.yaml", *options)

    return run


def test_the_manuals_case_passes_and_reports_what_happened(evaluate, tmp_path):
    status, out, _ = evaluate(EXAMPLE, "--json", "--keep", tmp_path / "kept")

    (case,) = json.loads(out)["cases"]
    assert (status, case["passed"], case["group"]) == (0, True, "returning")
    assert (Path(case["data_dir"]) / "tellonce.db").exists()
    chat = case["conversations"][0]
    assert [(m["from"], m["turn"]) for m in chat["messages"]] == [
        ("assistant", None),
        ("customer", 0),
        ("assistant", 0),
    ]
    assert [step["status"] for step in chat["steps"]] == ["failed", "suggested"]


def test_without_memory_the_same_case_fails(evaluate):
    status, out, _ = evaluate(EXAMPLE, "--no-memory")

    assert status == 1
    assert '"fuse" is not in what the assistant said' in out


def test_every_kind_of_check_can_fail(evaluate):
    checks = (
        "{heard: [zebra], never_heard: [fuse], tried: [zebra], not_tried: [timer], open_issues: 2, handover: true, "
        "facts: {role: chef}, brief_has: [x], records: {X: {status: y}}}\n    nowhere: [STAYS COLD]"
    )

    status, out, _ = evaluate(EXAMPLE.replace("{heard: [fuse], tried: [timer], open_issues: 1}", checks), "--json")

    failures = json.loads(out)["cases"][0]["failures"]
    assert status == 1
    assert len([failure for failure in failures if failure.startswith("conversation")]) == 9
    assert any("STAYS COLD" in failure for failure in failures)


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("        customer: ivy", "        customer: eve", 'line 14: customer: "eve" is not listed'),
        ("heard: [fuse]", "herd: [fuse]", "line 18: herd: no such key"),
        ("[fuse]", "['fu(se']", "line 18: .* not a regular expression"),
        ("open_issues: 1", "facts: {rol: null}", "line 18: rol: the policy has no such field"),
        ("channel: phone", "channel: fax", "line 15: channel"),
        ("group: returning", "group: [returning", r"line 1\d: not valid YAML"),
    ],
)
def test_a_faulty_file_is_refused_with_its_line_and_cause(evaluate, right, wrong, cause):
    status, out, err = evaluate(EXAMPLE.replace(right, wrong))

    assert (status, out) == (2, "")
    assert re.search(cause, err)


def test_a_group_that_no_case_has_is_refused(evaluate):
    status, _, err = evaluate(EXAMPLE, "--group", "returnin")

    assert status == 2 and "The groups are: returning" in err


def test_with_draft_a_case_meets_the_companys_own_set_up(evaluate, tellonce):
    tellonce("init", "--company", "Hearth")

    assert "There is no case to run" in tellonce("eval", "--draft")[2]
    assert evaluate(EXAMPLE.replace("heard: [fuse]", "heard: [Hearth]"), "--draft")[0] == 0
