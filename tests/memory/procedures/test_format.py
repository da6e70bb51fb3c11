"""A faulty procedure is refused when it is saved."""

from textwrap import dedent, indent

import pytest

from memory.config.agents import Setup
from memory.config.yaml_reading import parse_yaml
from memory.kit.errors import Refused
from memory.procedures.expressions import FaultyExpression, evaluate

HEAD = """\
agents: {default: {}}
tools: {stock: {get: "https://shop.example.com/stock/{sku}"}, pay_out: {post: "https://shop.example.com/pay"}}
procedures:
  mine:
    description: Mine
    examples: [Do mine]
    steps:
      - {slot: order, type: record}
"""
DO = "- {do: it, confirm: do it}"


def saved(*steps):
    return parse_yaml(HEAD + indent(dedent("\n".join(steps)), " " * 6), Setup, "agents.yaml")


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ("- {require: order.stauts == 'x', otherwise: No.}", "no field `stauts`. Did you mean `status`?"),
        ("- {require: order.status = 'x', otherwise: No.}", "Compare with =="),
        ("- {require: order.status == delivered, otherwise: No.}", "put it in quotes"),
        ("- {require: order.total > 1}", "needs `otherwise`"),
        ("- {slot: day, type: date}", "needs `ask`"),
        ("- {slot: day, ask: When}", "needs a `type`"),
        ("- {slot: day, type: date, ask: When, choices: [a]}", "a slot of type date has no such key"),
        ("- {slot: order, type: text, ask: Which}", "is set by an earlier step"),
        ("- {say: 'Hello {nobody}'}", "`nobody` is not set"),
        ("- {say: 'Hello {order'}", "a brace is not closed"),
        ("- {go_to: nowhere}", "no step is named `nowhere`"),
        ("- {if: order.total > 1, then: order}", "may have no loop"),
        ("- {let: {left: stock()}}", "needs `sku`"),
        ("- {let: {left: 'stock(sku=1, customer=2)'}}", "cannot be given"),
        ("- {let: {paid: pay_out()}}", "only `do` can call it"),
        ("- {let: {x: order.id.upper()}}", "cannot be called"),
        ("- {let: {x: 9 ** 9}}", "expressions lack"),
        ("- {try: Restart it}", "belongs in a guide"),
        ("- {do: payout, confirm: pay}", "Did you mean `pay_out`?"),
    ],
)
def test_a_fault_is_refused_with_its_line_and_cause(step, cause):
    with pytest.raises(Refused, match=r"agents\.yaml, line 9: ") as refusal:
        saved(step, DO)

    assert cause in str(refusal.value)


def test_a_slot_of_one_branch_cannot_be_used_after_both():
    with pytest.raises(Refused, match="line 10: confirm: `note` is not set on every way"):
        saved("- {if: order.total > 1, then: {slot: note, type: text, ask: Why}}", "- {do: it, confirm: '{note}'}")


def test_steps_that_run_out_or_cannot_be_reached_are_refused():
    with pytest.raises(Refused, match=r"line 8: .*the steps end here"):
        saved()
    with pytest.raises(Refused, match=r"line 10: .*never be reached"):
        saved(DO, DO)


def test_there_is_a_limit_to_the_steps():
    with pytest.raises(Refused, match="may have 200 steps"):
        saved(*["- {say: Hello}"] * 200)


def test_an_own_action_keeps_its_meaning_under_the_name_of_a_built_in_one():
    text = "agents: {default: {}}\nactions: {cancel_order: {label: void it, examples: [Void my order]}}"

    assert parse_yaml(text, Setup, "agents").programs["cancel_order"].procedure.description == "void it"


def test_an_expression_reaches_only_data():
    assert evaluate("order.__class__", {"order": {"id": 1}}, {}) is None
    assert evaluate("order.status == 'delivered'", {"order": {"status": "Delivered"}}, {})
    with pytest.raises(FaultyExpression):
        evaluate("'a' * 999999999", {}, {})


def test_a_number_cannot_be_multiplied_until_it_takes_seconds():
    with pytest.raises(FaultyExpression):
        evaluate("*".join("n" * 200), {"n": 10**200}, {})


def test_not_after_names_procedures():
    with pytest.raises(Refused, match="`refnud` is no procedure"):
        parse_yaml(f"{HEAD}      {DO}\n    not_after: [refnud]", Setup, "agents.yaml")
