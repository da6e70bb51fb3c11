"""Taught answers from a table. Rows with the same answer are its example questions."""

from app.importing.files import Export, read_bytes
from app.importing.knowledge.formats import Reading
from app.importing.knowledge.pairs import Pair, read_pairs
from memory.kit.errors import Refused
from memory.knowledge.examples import same_wording
from memory.knowledge.taught import MAX_QUESTIONS, Lesson


def read_lessons(path: Export, reading: Reading) -> list[Lesson]:
    lessons = []
    first: dict[str, Pair] = {}
    for pair in read_pairs(read_bytes(path), str(path), sheet=reading.sheet, encoding=reading.encoding):
        try:
            lesson = Lesson.of([line for line in pair.question.splitlines() if line.strip()], pair.answer)
        except Refused as refusal:
            raise Refused(f"{path}, line {pair.line}: {refusal}") from refusal
        for question in lesson.questions:
            if (earlier := first.setdefault(same_wording(question), pair)).answer != pair.answer:
                raise Refused(f'{path}, lines {earlier.line} and {pair.line}: "{question}" has two answers. Keep one.')
        lessons.append(lesson)
        if len(first) > MAX_QUESTIONS:
            raise Refused(f"{path} has more than {MAX_QUESTIONS:,} questions, which is the most for one source.")
    return lessons
