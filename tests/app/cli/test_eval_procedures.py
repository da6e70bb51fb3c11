"""Cases that bring their own procedures, and check what was written."""

import pytest

from app.evaluation.cases import CaseFile
from app.evaluation.runner import play
from memory.config.yaml_reading import parse_yaml
from memory.kit.errors import Refused

FILE = """
records:
  booking: {fields: [guests, code]}
procedures:
  move_booking:
    description: Move a booking
    examples: [Move my booking, Change the day of my reservation]
    steps:
      - {slot: booking, type: record}
      - {require: booking.guests < 8 and booking.code == "12", otherwise: That party is too large.}
      - {slot: day, type: date, ask: "Which day?"}
      - {slot: window, type: yes_no, ask: "At the window?"}
      - {do: move_booking, with: {date: day, guests: booking.guests, window: window}, confirm: "move it to {day}"}
customers:
  ivy:
    name: Ivy Marsh
    records:
      - {kind: booking, id: B-310, date: 2027-03-12, fields: {guests: 2, code: "12"}}
      - kind: order
        id: ORD-7001
        status: delivered
        items: [{name: Toaster, price: 40}, {name: Mug, quantity: 4, price: 5, options: {colour: blue}}]
cases:
  - name: it
    conversations:
"""
REFUND = "{customer: ivy, turns: [Please refund two of the mugs, {if_asked: 'yes'}], then: {writes: %s}}"
MUGS = "[{action: refund, record: ORD-7001, items: {Mug: 2}}]"


def file_with(*conversations, before=""):
    return parse_yaml(before + FILE + "".join(f"      - {one}\n" for one in conversations), CaseFile, "cases.yaml")


@pytest.fixture
def failures(company, models, tmp_path):
    async def failures(*conversations, before=""):
        file = file_with(*conversations, before=before)
        folder = tmp_path / "stage"
        folder.mkdir()
        return (await play(file, file.cases[0], folder, company.application.settings, models, memory=True)).failures

    return failures


async def test_each_conversation_is_checked_for_its_own_writes(failures):
    move = (
        "{customer: ivy, turns: [Move my booking to 20 March, {if_asked: 'yes'}, {if_asked: 'yes'}], then: {writes: "
        "[{action: move_booking, record: B-310, date: 2027-03-20, arguments: {guests: 2, window: true}}]}}"
    )

    assert await failures(REFUND % MUGS, move, "{customer: ivy, turns: [Hello], then: {writes: []}}") == []


@pytest.mark.parametrize("writes", ["[]", "[{action: refund, record: ORD-7001}]", MUGS.replace("{Mug: 2}", "[Mug]")])
async def test_any_other_write_fails_the_case(failures, writes):
    (failure,) = await failures(REFUND % writes)

    assert "the writes were [refund ORD-7001 only 2 × Mug], and should be" in failure


async def test_what_waits_for_approval_is_written_when_it_is_approved(failures):
    approve = f"{{customer: ivy, turns: [{{approve: true}}], then: {{writes: {MUGS}}}}}"

    assert await failures(REFUND % "[]", approve, before="actions: {refund: {approval: true}}") == []


@pytest.mark.parametrize(
    ("writes", "cause"), [("[{action: refund, itmes: [Mug]}]", "itmes: no such key"), ("", r"write \[\] for nothing")]
)
def test_a_check_of_writes_that_could_not_fail_is_refused(writes, cause):
    with pytest.raises(Refused, match=f"line 26: .*{cause}"):
        file_with(REFUND % writes)


def test_a_faulty_procedure_is_refused_with_its_line_in_the_file_of_cases():
    with pytest.raises(Refused, match="line 10: require: `booking` has no field `gusts`"):
        parse_yaml(
            FILE.replace("booking.guests <", "booking.gusts <") + "      - {customer: ivy}", CaseFile, "cases.yaml"
        )
