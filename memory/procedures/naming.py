"""What staff are shown in place of a procedure's own names."""

from memory.config.agents import Setup
from memory.procedures.format import in_language
from memory.procedures.runs import Origin

ORIGINS = {
    Origin.REQUEST: "said in the request",
    Origin.ANSWER: "given in answer",
    Origin.EARLIER: "said earlier",
    Origin.MEMORY: "from memory",
    Origin.RECORD: "from the records",
    Origin.DEFAULT: "the procedure's default",
}


def title_of(name: str) -> str:
    return name[:1].upper() + name[1:].replace("_", " ")


def slot_label(setup: Setup, procedure: str, slot: str) -> str:
    """A question that has no name goes by its wording, for as long as the procedure has it."""
    program = setup.programs.get(procedure)
    node = next((one for one in program.slots() if one.slot == slot), None) if program else None
    if node and node.step.ask and not node.step.slot:
        return in_language(node.step.ask, "en")
    return "A question that has since been changed" if not node and slot.startswith("question_") else title_of(slot)
