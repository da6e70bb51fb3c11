import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memory.config.yaml_editing import edited
from memory.config.yaml_reading import plain_yaml

FILE = """\
# Who answers.
agents:
  default: {}  # for those who ask for none
  bills:
    persona: |
      Calm.
      Exact.
    # Only these.
    knowledge:
    - billing

# What they may do.
actions: {refund: {approval: true}}
"""


def test_a_change_leaves_the_comments_where_they_were():
    text = edited(FILE, ["agents", "bills", "persona"], "Brisk.")
    text = edited(text, ["agents", "sales"], {"name": "Sol", "actions": ["refund"]})
    text = edited(text, ["agents", "bills", "knowledge"], None)

    assert text == FILE.replace("|\n      Calm.\n      Exact.", "Brisk.").replace(
        "    knowledge:\n    - billing\n", "  sales:\n    name: Sol\n    actions: [refund]\n"
    )


@pytest.mark.parametrize(
    "text",
    [
        "{a: {x: 1}, b: {x: 1}}",
        "a: &same\n  x: 1\nb: *same\n",
        "a: &same\n  x: 1\nb:\n  <<: *same\n",
        "a:\r\n  x: 1\r\nb:\r\n  x: 1",
    ],
)
def test_in_any_layout_only_the_named_value_changes(text):
    assert text[0] == "{" or edited(f"# Ours\n{text}", ["a", "x"], 2).startswith("# Ours")
    assert plain_yaml(edited(text, ["a", "x"], 2), "file") == {"a": {"x": "2"}, "b": {"x": "1"}}
    assert plain_yaml(edited(text, ["b", "y"], True), "file") == {"a": {"x": "1"}, "b": {"x": "1", "y": "true"}}


@settings(max_examples=60, deadline=None)
@given(st.sampled_from(["null", "~", "no", "007", "<<", "a: b", "# c", "- d", "e\nactions: {}"]) | st.text(min_size=1))
def test_whatever_is_typed_into_a_form_stays_one_value(typed):
    expected = plain_yaml(FILE, "file")
    expected["agents"]["default"] = {"name": typed}

    assert plain_yaml(edited(FILE, ["agents", "default", "name"], typed), "file") == expected
