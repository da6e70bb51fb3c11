"""A preview or a case calls no tool."""

import pytest

from app.admin.draft import configuration
from app.evaluation.cases import CaseFile
from app.evaluation.runner import play
from memory.config.yaml_reading import parse_yaml
from tests.support.hotel import CHANGE, PROCEDURE

CASE = f"""
customers:
  ana.costa: {{name: Ana Costa, records: [{{kind: booking, id: B-1}}]}}
cases:
  - name: it
    conversations:
      - customer: ana.costa
        turns: [{CHANGE}, "yes"]
        then:
          heard: [carried out]
          writes: [{{action: change_room, record: B-1, arguments: {{booking: B-1, room: garden}}}}]
"""
ROOMS = "[{id: garden, name: Garden Suite, price: 90}, {id: sea, name: Sea View}]"


@pytest.fixture
def failures(company, models, tmp_path):
    async def failures(more, *, on_draft=True):
        file = parse_yaml(CASE + more, CaseFile, "cases.yaml")
        with company.store.reading() as memory:
            draft = configuration(memory, company.tenant) if on_draft else None
        where = (tmp_path / "stage", company.application.settings, models)
        return (await play(file, file.cases[0], *where, memory=True, configuration=draft)).failures

    return failures


@pytest.mark.parametrize("answers", [f"free_rooms: {ROOMS}", f"free_rooms: [], free_rooms B-1: {ROOMS}"])
async def test_a_look_up_is_answered_from_the_file_and_a_write_goes_nowhere(failures, hotel, answers):
    assert await failures(f"tools: {{{answers}}}") == []
    assert hotel.received == []


async def test_a_look_up_without_an_answer_says_what_to_add(failures, hotel):
    assert "give the answer of `free_rooms`" in (await failures(""))[0]
    assert hotel.received == []


async def test_a_files_own_procedure_needs_no_tool_to_be_declared(failures):
    own = PROCEDURE + f"tools: {{list_bookings: [], free_rooms: {ROOMS}}}"

    assert [fault for fault in await failures(own, on_draft=False) if "carried out" not in fault] == []
