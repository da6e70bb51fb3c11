"""Taught answers from a table. Rows with the same answer are its example questions."""

from app.importing.files import Export, read_bytes
from app.importing.knowledge.formats import Reading
from app.importing.knowledge.pairs import Pair, read_pairs
from memory.kit.errors import Refused
from memory.knowledge.examples import same_wording
from memory.knowledge.taught import MAX_QUESTIONS, TaughtAnswerDraft


def read_taught_answers(path: Export, reading: Reading) -> list[TaughtAnswerDraft]:
    answer_drafts = []
    first: dict[str, Pair] = {}
    for pair in read_pairs(read_bytes(path), str(path), sheet=reading.sheet, encoding=reading.encoding):
        try:
            answer_draft = TaughtAnswerDraft.of(
                [line for line in pair.question.splitlines() if line.strip()], pair.answer
            )
        except Refused as refusal:
            raise Refused(f"{path}, line {pair.line}: {refusal}") from refusal
        for question in answer_draft.questions:
            if (earlier := first.setdefault(same_wording(question), pair)).answer != pair.answer:
                raise Refused(f'{path}, lines {earlier.line} and {pair.line}: "{question}" has two answers. Keep one.')
        answer_drafts.append(answer_draft)
        if len(first) > MAX_QUESTIONS:
            raise Refused(f"{path} has more than {MAX_QUESTIONS:,} questions, which is the most for one source.")
    return answer_drafts
