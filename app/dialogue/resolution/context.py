"""A reader knows the conversation, and not the company. Here its commands are weighed against all that is on record."""

from dataclasses import replace

from app.dialogue import commands as c
from app.dialogue.resolution import answers, products, records
from app.dialogue.resolution.custom_kinds import about_own_kind
from app.dialogue.resolution.message import has_any, weighed_together
from app.dialogue.resolution.procedures import with_procedures
from app.dialogue.resolution.whole_message import taken_whole
from app.dialogue.state import Awaiting, Question
from app.dialogue.text.tokens import plain
from app.dialogue.turn import Turn
from memory.issues.status import StepStatus
from memory.kit.words import content_words, identifiers, stems
from memory.records.records import Record

SURE_OF_A_PROBLEM = 0.65
SURE_OF_A_READING = 0.85
_SURELY_AN_ARTICLE = 0.9
_ELSEWHERE = 0.6
_A_GUESS = 0.25
_MORE_LIKELY_THAN_NOT = 0.5
_BEYOND_DOUBT = 0.97
_WORDS_FOR_AN_ITEM = 3
_DEALINGS = stems("cancelled returned exchanged ordered")

# Each of these, read with doubt, may be a question about the product: "who can see my photos?".
_MAY_BE_GENERAL = (
    c.AskRecord,
    c.AskFact,
    c.AskSaid,
    c.AskIssue,
    c.AskPromise,
    c.AskProfile,
    c.AskAboutOther,
    c.AskAboutAssistant,
    c.AskPlace,
    c.AskRepeat,
    c.WantCode,
    c.WantCallIn,
    c.WantExport,
    c.RequestAction,
    c.Forget,
)


def resolve_in_context(turn: Turn, commands: list[c.Command], awaiting: Awaiting | None) -> list[c.Command]:
    if c.are_grounded(commands):
        return commands
    on_a_step = awaiting is not None and awaiting.question is Question.STEP
    commands = [_resolved(turn, command, on_a_step=on_a_step) for command in commands]
    return weighed_together(turn, commands, awaiting)


def anticipate(turn: Turn, commands: list[c.Command]) -> bool:
    """Make the slow comparisons that the flows will need, before the write lock is taken. The matcher keeps them.

    Return whether a procedure seems to be asked for.
    """
    commands = taken_whole(turn, with_procedures(turn, commands))
    steps = [one.text for one in commands if isinstance(one, c.ReportStep | c.DenyStep) and one.text]
    issue, turn.commands = turn.issue if steps else None, commands
    article = turn.articles.get(issue.article) if issue else None
    for command in resolve_in_context(turn, commands, turn.state.awaiting):
        turn.focus(command)
        if isinstance(command, c.AskQuestion):
            answers.to_question(turn, command)
        elif isinstance(command, c.ReportProblem) and (answer := answers.to_report(turn, command)[0]):
            article = answer.article
    if article:
        for step in steps:
            turn.matcher.steps.same_step(step, article.steps)
    return has_any(commands, c.RequestAction)


def _resolved(turn: Turn, command: c.Command, *, on_a_step: bool) -> c.Command:
    turn.focus(command)
    if asked := about_own_kind(turn, command):
        return asked
    match command:
        # An action and an erasure are confirmed anyway, and that one question settles the doubt too.
        case c.Ambiguous(options=(c.RequestAction() | c.Forget() as likeliest, *_)):
            return likeliest
        case c.Ambiguous(options=(_, c.AskQuestion() as other)) if answers.is_answered(turn, other, answers.SURE):
            return other
        case c.Ambiguous(options=(c.WantPerson(), *_)) if has_any(list(turn.commands), c.ReportProblem):
            # Beside a problem, "can somebody help?" asks for help with it.
            return c.Social("want_help")
        case c.StateFact(doubtful=True) if answers.is_answered(
            turn, c.AskQuestion(turn.quote(command)), _SURELY_AN_ARTICLE
        ):
            return (
                c.AskQuestion(turn.quote(command), span=command.span) if command.confidence < answers.SURE else command
            )
        case c.StateFact(field=answers.PRODUCT_FIELD):
            return products.doubted(turn, command)
        case c.WithdrawFact() if command.confidence < SURE_OF_A_PROBLEM and not turn.memory.facts.current(
            turn.scope, command.field
        ):
            return _problem(turn, c.ReportProblem(turn.quote(command), span=command.span, confidence=0))
        case c.Remark(may_state=c.StateFact(field=answers.PRODUCT_FIELD) as fact):
            return products.witnessed(turn, command, fact)
        case c.AskQuestion() if command.confidence < answers.SURE and not turn.issue and _names_a_fault(turn, command):
            return c.ReportProblem(command.text, span=command.span)
        case c.AskQuestion() if on_a_step and command.confidence < _A_GUESS and not command.article:
            is_answered = answers.is_answered(turn, command)
            return command if is_answered else c.AskAboutStep(command.text, span=command.span)
        case c.AskPlace() if on_a_step and turn.memory.queue.current(turn.visit) is None:
            return c.AskAboutStep(turn.quote(command), span=command.span)
        case c.SetPace() if not turn.spoken and turn.state.topic.sentences and command.confidence < _BEYOND_DOUBT:
            return c.AskQuestion(turn.quote(command), leans=True, span=command.span)
        case c.ReportStep() if not turn.issue and (record := _dealt_with(turn, command)):
            return c.AskRecord(record.kind, turn.quote(command), item=record.id, span=command.span)
        case c.AskAboutStep():
            return command if on_a_step else c.AskQuestion(command.text, leans=True, span=command.span)
        case c.ReportProblem(may_be_a_step=True) if _tells_of_advice_given(turn, command.text):
            return c.ReportStep(StepStatus.FAILED, command.text, span=command.span)
        case c.ReportProblem():
            return _problem(turn, command)
        case c.AskQuestion() if record := records.numbered(turn, command.text, turn.records or []):
            is_general = answers.taught_for(turn, command.text) or answers.is_answered(turn, command, answers.SURE)
            return command if is_general else c.AskRecord(record.kind, command.text, span=command.span)
        case c.AskQuestion() if record := _awaited_order(turn, command):
            return c.AskRecord(record.kind, command.text, item=record.id, span=command.span)
        case c.AskIssue(aspect="status") if record := _numbered_with_no_issue(turn):
            return c.AskRecord(record.kind, turn.quote(command), item=record.id, span=command.span)
        case c.AskRecord() if record := records.numbered(turn, command.text, turn.records or []):
            return replace(command, kind=record.kind)
        case c.AskRecord(kind="installation") if kind := _own_kind_with_a_day(turn):
            return replace(command, kind=kind)
        case c.AskRecord(item=str(item)) if record := _only_of_another_kind(turn, command, item):
            return replace(command, kind=record.kind)
        case c.AskRecord(kind="order", item=str()) if _names_no_order(turn, command):
            return c.AskQuestion(command.text, span=command.span)
        case c.NoPerson() if command.confidence < SURE_OF_A_PROBLEM and turn.state.topic.sentences:
            question = c.AskQuestion(turn.quote(command), leans=True, span=command.span)
            is_queued = turn.memory.queue.current(turn.visit) is not None
            return question if not is_queued and answers.is_answered(turn, question) else command
        case c.AskRecord(item=str(item)) if _is_about_an_issue(turn, command, item):
            return c.AskIssue("status", item, span=command.span)
        case c.AskRecord(stated=False) if _is_about_the_company(turn, command):
            return c.AskQuestion(command.text, span=command.span)
        case c.AskRecord() if _follows_up(turn, command):
            return c.AskQuestion(command.text, leans=True, span=command.span)
        case c.AskRecord(kind="subscription") if _has_no_subscription(turn):
            return _about_their_tier(turn, command)
        case c.RequestAction() if any(records.named(turn, words, turn.records or []) for words in command.details):
            return command
        case c.AskQuestion() | c.Inform() | c.Remark() if about := _next_record(turn, command):
            return c.AskRecord(about.kind, command.text, item=command.text, span=command.span)
        case c.AskQuestion() if told := _record_just_told(turn, command):
            return c.AskRecord(told.kind, command.text, span=command.span)
    if isinstance(command, _MAY_BE_GENERAL) and command.confidence < SURE_OF_A_READING and not turn.silent:
        question = c.AskQuestion(turn.quote(command), leans=bool(turn.state.topic.sentences), span=command.span)
        if _is_on_record(turn, command) and command.confidence >= answers.GOOD:
            # The customer's own record comes before the knowledge base.
            return command
        least = max(command.confidence, answers.GOOD)
        return question if answers.is_answered(turn, question, least) else _nearest_on_record(turn, command)
    return command


def _numbered_with_no_issue(turn: Turn) -> Record | None:
    """Whoever asks for news and gives an order's number means the order, unless they have told of trouble with it."""
    record = records.numbered(turn, turn.said.text, turn.records or [])
    return (
        None if record is None or any(one.record == record.id for one in turn.memory.issues.all(turn.scope)) else record
    )


def _names_a_fault(turn: Turn, command: c.AskQuestion) -> bool:
    """What may be a question or a problem is a problem if it stands alone and a guide is plainly about it."""
    is_alone = not has_any(list(turn.commands), c.ReportProblem) and not command.leans
    return is_alone and answers.guide_for(turn, command.text, _SURELY_AN_ARTICLE) is not None


def _awaited_order(turn: Turn, command: c.AskQuestion) -> Record | None:
    """ "Where's my ramp" asks after the order, if one that is under way holds it and no article answers."""
    words = plain(command.text).split()
    coming = [
        one for one in turn.records or () if one.kind == "order" and (one.status or "").lower() not in records.OVER
    ]
    is_a_where = bool(words) and words[0].startswith("where") and bool({"my", "our"} & {*words[1:3]})
    found = turn.matcher.records_of_item(command.text, coming) if is_a_where else []
    return found[0] if len(found) == 1 and not answers.is_answered(turn, command, answers.SURE) else None


def _own_kind_with_a_day(turn: Turn) -> str | None:
    """To the reader any booked visit is an installation."""
    kinds = {one.kind for one in turn.records or () if one.date}
    return kinds.pop() if len(kinds) == 1 and "installation" not in kinds else None


def _dealt_with(turn: Turn, step: c.ReportStep) -> Record | None:
    """To have cancelled or returned a thing is no step against a problem. Its record says what came of it."""
    if has_any(list(turn.commands), c.ReportProblem) or not stems(turn.quote(step)) & _DEALINGS:
        return None
    found = turn.matcher.records_of_item(turn.quote(step), turn.records or [])
    return found[0] if len(found) == 1 and not turn.memory.issues.open_problems(turn.scope) else None


def _only_of_another_kind(turn: Turn, command: c.AskRecord, item: str) -> Record | None:
    """ "When is the roof coming?" may ask for a visit or a delivery. Their records say which."""
    if command.stated or any(record.kind == command.kind for record in turn.records or ()):
        return None
    return next(iter(turn.matcher.records_of_item(item, turn.records or [])), None)


def _is_about_an_issue(turn: Turn, command: c.AskRecord, item: str) -> bool:
    """ "Any news on my oven?" is about the fault that they told, if they have ordered none."""
    if command.stated or command.detail or turn.records is None or records.named(turn, item, turn.records):
        return False
    is_in_doubt = command.confidence < SURE_OF_A_READING or not records.holds(turn, command)
    return is_in_doubt and turn.matcher.on_topic(item, turn.memory.issues.open_problems(turn.scope), {}) is not None


def _is_about_the_company(turn: Turn, command: c.AskRecord) -> bool:
    """ "When are you open?" sounds like "when are you coming?", and an article answers it."""
    words = set(plain(command.text).replace("'", " ").split())
    is_of_us = bool(words & {"you", "u", "your"}) and not words & {"i", "me", "my", "we", "us", "our"}
    question = c.AskQuestion(command.text)
    return is_of_us and not records.holds(turn, command) and answers.is_answered(turn, question, answers.SURE)


def _names_no_order(turn: Turn, command: c.AskRecord) -> bool:
    """ "When are the filters due?" is for the articles, if they have ordered none and an article answers it."""
    orders = [record for record in turn.records or () if record.kind == "order"]
    if not orders or command.detail or command.stated or identifiers(command.text):
        return False
    is_theirs = records.meant(turn, command.text, command.item, orders)
    return not is_theirs and answers.is_answered(turn, c.AskQuestion(command.text), answers.SURE)


def _has_no_subscription(turn: Turn) -> bool:
    is_known = turn.verified and turn.records is not None and answers.PRODUCT_FIELD in turn.policy.fields
    return is_known and all(record.kind != "subscription" for record in turn.records or ())


def _about_their_tier(turn: Turn, command: c.AskRecord) -> c.Command:
    """Where no record holds their plan, it is what they have told us that they have."""
    if command.stated:
        told = c.StateFact(answers.PRODUCT_FIELD, command.item or "", span=command.span)
        return (
            told if command.item and command.confidence >= answers.SURE else c.Remark(command.text, span=command.span)
        )
    question = c.AskQuestion(command.text, span=command.span)
    if turn.memory.facts.current(turn.scope, answers.PRODUCT_FIELD):
        return question if answers.is_answered(turn, question) else c.AskFact(answers.PRODUCT_FIELD, span=command.span)
    return question if command.confidence < SURE_OF_A_READING and answers.is_answered(turn, question) else command


def _follows_up(turn: Turn, command: c.AskRecord) -> bool:
    """Nobody asks for the state of an order that they have just been told of, or of one that they do not have."""
    if command.item or command.every or command.stated or not turn.verified or turn.records is None:
        return False
    if any(record.id != turn.state.topic.record for record in turn.matcher.records_of_item(command.text, turn.records)):
        return False
    topic, own = turn.state.topic, [record for record in turn.records if record.kind == command.kind]
    if not own and (topic.sentences or topic.record) and command.confidence < _BEYOND_DOUBT:
        least = answers.GOOD_IN_A_TOPIC
    elif not command.detail and any(record.id == topic.record for record in own):
        least = answers.SURE if command.confidence >= SURE_OF_A_READING else answers.GOOD
        if command.kind == "installation" and least is answers.SURE:
            # A day is worth hearing twice.
            return False
    else:
        return False
    return answers.is_answered(turn, c.AskQuestion(command.text, leans=True), least)


def _record_just_told(turn: Turn, command: c.AskQuestion) -> Record | None:
    """Return the record that a question with hardly a word of its own is about: "what day?", "is that done?"."""
    topic = turn.state.topic
    is_bare = (command.leans or command.confidence < _ELSEWHERE) and len(content_words(command.text)) < 2
    if not (topic.is_a_record and is_bare) or answers.is_answered(turn, command, _ELSEWHERE):
        return None
    return next((record for record in turn.records or () if record.id == topic.record), None)


def _next_record(turn: Turn, command: c.AskQuestion | c.Inform | c.Remark) -> Record | None:
    """After one order has been told, "and the rug?" asks the same of another."""
    is_short = len(content_words(command.text)) <= _WORDS_FOR_AN_ITEM
    in_a_task = any(task.request for task in turn.state.agenda) or len(turn.commands) > 2
    if not (turn.state.topic.is_a_record and is_short) or in_a_task:
        return None
    found = records.named(turn, command.text, turn.records or [])
    return found[0] if len(found) == 1 and found[0].id != turn.state.topic.record else None


def _is_on_record(turn: Turn, command: c.Command) -> bool:
    if isinstance(command, c.AskFact):
        return turn.memory.facts.current(turn.scope, command.field) is not None
    return isinstance(command, c.AskRecord) and records.holds(turn, command)


def _nearest_on_record(turn: Turn, command: c.Command) -> c.Command:
    """A doubtful question about something that they do not have is more likely about what they do."""
    if isinstance(command, c.AskRecord) and turn.records is not None:
        kinds = [record.kind for record in turn.records]
        if command.kind not in kinds and command.stated:
            return c.Remark(command.text, span=command.span)
        if not kinds and command.confidence < _MORE_LIKELY_THAN_NOT:
            return c.AskQuestion(command.text, span=command.span)
        return command if command.kind in kinds or not kinds else replace(command, kind=kinds[0])
    if isinstance(command, c.AskIssue) and not turn.memory.issues.all(turn.scope):
        return c.AskProfile() if turn.memory.facts.all_current(turn.scope) else command
    is_a_guess = isinstance(command, c.AskSaid) and command.confidence < _MORE_LIKELY_THAN_NOT
    if is_a_guess or (isinstance(command, c.AskPlace) and turn.memory.queue.current(turn.visit) is None):
        return c.AskQuestion(turn.quote(command), span=command.span)
    if isinstance(command, c.AskFact) and not _is_on_record(turn, command) and command.confidence < _ELSEWHERE:
        return c.AskProfile() if turn.memory.facts.all_current(turn.scope) else c.AskQuestion(turn.quote(command))
    return command


def _tells_of_advice_given(turn: Turn, text: str) -> bool:
    """A step that they were asked to take corroborates that they now say how it went."""
    steps = (step for issue in turn.memory.issues.open_problems(turn.scope) for step in issue.steps)
    given = [step.advice for step in steps if step.advice and not step.status.tried]
    return turn.matcher.steps.same_step(text, given) is not None


def _problem(turn: Turn, problem: c.ReportProblem) -> c.Command:
    """Nothing is stored on a guess, but a guide to that very fault corroborates it."""
    if problem.separate and not turn.matcher.subject(problem.text):
        return c.Social("want_help")
    asks_more = has_any(list(turn.commands), c.AskQuestion, c.RequestAction)
    least = SURE_OF_A_READING if asks_more or c.Social("thank") in turn.commands else SURE_OF_A_PROBLEM
    if problem.confidence >= least or answers.guide_for(turn, problem.text):
        return problem
    in_hand = asks_more or (turn.issue is not None and turn.issue.is_open)
    return c.Remark(problem.text, span=problem.span) if in_hand else c.AskQuestion(problem.text, span=problem.span)
