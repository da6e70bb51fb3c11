"""Searches the company's knowledge in the light of the topic."""

from collections.abc import Sequence
from dataclasses import replace

from app.dialogue.commands import Ambiguous, AskQuestion, ReportProblem, ReportStep
from app.dialogue.text.own_words import own_words
from app.dialogue.text.tokens import plain, trimmed
from app.dialogue.turn import Turn
from memory.kit.words import content_words, stems
from memory.knowledge.articles import Answer, Article
from memory.knowledge.markdown import take_apart
from memory.knowledge.quoting import quotation_of
from memory.knowledge.retrieval import Query
from memory.knowledge.taught import Match
from memory.procedures.guides import guide_named

GOOD, NEAR = 0.4, 0.08
"""A good candidate is given. Near ones are offered as choices."""
GOOD_IN_A_TOPIC = 0.3
"""A follow-up has fewer words of its own, so its right answer scores lower."""
RIVALS = 0.8
"""An article that is this likely, beside the best, makes the best no good candidate."""
RELATED = 0.2
"""Among few guides one is always the likeliest. It is offered only if its words are this close."""
SURE = 0.75
SAME_SUBJECT = 0.55
"""An article whose words are this close to a statement's is about the same thing."""
AS_CLOSE = 0.15
PLAINLY_TAUGHT = 0.6
"""A match this good wins over an article, and over another harmless reading of the message."""
PRODUCT_FIELD = "product"
_OF_A_PLAN = stems("plan subscription membership suscripción")
_THEIR_OWN = frozenset({"my", "mine", "our", "ours", "mi", "mio", "mia"})


def to_question(turn: Turn, question: AskQuestion) -> list[Answer]:
    if question.grounded and (question.sentences or not question.article):
        chosen = turn.articles.get(question.article)
        quoted = quotation_of(take_apart(chosen.text), question.sentences) if chosen else None
        return [Answer(chosen, quoted, 1, 1)] if chosen and quoted else []
    topic, product = turn.state.topic, turn.memory.facts.current(turn.scope, PRODUCT_FIELD)
    # "How far does mine go?" is about the model that they have.
    theirs = [product.value] if product and not turn.background and _THEIR_OWN & {*plain(question.text).split()} else []
    points, spoken_of = question.leans or "it" in plain(question.text).split(), []
    if points and not turn.background and (topic.is_a_record or any(one.request for one in turn.state.agenda)):
        # "What does it cover?" is about the plan just spoken of, and "when does it land?" about the refund.
        spoken_of = [one for one in turn.records or () if one.id == topic.record]
        theirs += filter(None, ("refund" if one.refunds else one.plan or one.kind for one in spoken_of))
    query = Query(
        question.text,
        leans=question.leans,
        earlier=(*turn.asked_before, *turn.earlier)[:2],
        article=topic.article,
        told=tuple(topic.sentences),
        product=product.value if product else "",
        within=question.article,
    )
    found = _or_whole_message(turn, query, _with_background(turn, query, [*theirs, *turn.background[-2:]]))
    is_of_an_order = "it" in plain(question.text).split() and any(one.kind == "order" for one in spoken_of)
    if is_of_an_order and not stems(question.text) & _OF_A_PLAN:
        # Of an order, "can I cancel it?" is not answered by how to cancel a plan.
        return [one for one in found if not stems(one.quotation.gist) & _OF_A_PLAN]
    return found


def to_problem(turn: Turn, text: str, background: Sequence[str] = ()) -> list[Answer]:
    query = Query(text, is_problem=True)
    found = _or_whole_message(turn, query, _with_background(turn, query, background))
    return _guide_first(turn, [answer for answer in found if answer.score >= GOOD or answer.closeness >= RELATED])


def to_report(turn: Turn, problem: ReportProblem) -> tuple[Answer | None, list[Answer]]:
    """Return the article for a problem that is being told, and the guides that are near."""
    found = to_problem(turn, problem.text, turn.background)
    tried = [turn.quote(one) for one in turn.commands if isinstance(one, ReportStep) and one.text]
    if tried and not best(found, SURE):
        # What they have tried says which part is at fault.
        fuller = to_problem(turn, ", ".join(dict.fromkeys([problem.text, *turn.background, *tried])))
        found = fuller if fuller and (not found or fuller[0].score > found[0].score) else found
    # With no guide about it, an article may still say what to do about a late or damaged delivery.
    return best(found) or unasked(turn, problem.text), found


def unasked(turn: Turn, text: str) -> Answer | None:
    """Return the article that is plainly about words which were not put as a question."""
    found = to_question(turn, AskQuestion(text))
    return best(found, GOOD if found and found[0].closeness >= SAME_SUBJECT else SURE)


def to_step(turn: Turn, step: str, guide: str | None) -> list[Answer]:
    """Return how a step is done. Its own guide is left out, since nothing is closer to a step than itself."""
    how = f"How do I {step[:1].lower()}{step[1:].partition('. ')[0].rstrip('.')}?"
    found = turn.articles.find(Query(how, apart_from=guide), turn.matcher.answers)
    verb = stems(step.partition(" ")[0])
    return [answer for answer in found if verb <= stems(f"{answer.article.title} {answer.quotation.text}")]


def _with_background(turn: Turn, query: Query, background: Sequence[str]) -> list[Answer]:
    alone = turn.articles.find(query, turn.matcher.answers)
    if not background:
        return alone
    # What is said beside a question may say what it is about, or have nothing to do with it.
    whole = turn.articles.find(replace(query, text=", ".join([*background, query.text])), turn.matcher.answers)
    # Each article is quoted as the wording that was surer of it would have it.
    both = sorted([*alone, *whole], key=lambda answer: round(answer.score, 1))
    means = [
        replace(answer, score=sum(one.score for one in both if one.article.id == article) / 2)
        for article, answer in {answer.article.id: answer for answer in both}.items()
    ]
    return sorted(means, key=lambda answer: -answer.score)[: len(whole)]


def _or_whole_message(turn: Turn, query: Query, found: list[Answer]) -> list[Answer]:
    """The rest of a message may settle what its only question or problem leaves in doubt."""
    asked = [one.text for one in turn.commands if isinstance(one, ReportProblem if query.is_problem else AskQuestion)]
    if asked != [query.text] or len(turn.commands) < 2 or best(found):
        return found
    near = {one.article.id for one in found if one.score >= NEAR}
    whole = replace(query, text=trimmed(own_words(turn.said.text)))
    # Parts that were read with confidence are about something else, and must bring in no article of their own.
    is_all_one = all(one.confidence < SURE or getattr(one, "text", "") == query.text for one in turn.commands)
    is_open = is_all_one or not (query.leans or turn.matcher.subject(query.text))
    again = turn.articles.find(whole, turn.matcher.answers) if near or is_open else []
    return again if best(again) and (is_open or again[0].article.id in near) else found


def _guide_first(turn: Turn, found: list[Answer]) -> list[Answer]:
    """A how-to shares its words with the fault in the same part, and whoever has the fault needs the guide to it."""
    rivals = [one for one in found[1:] if one.score >= NEAR and one.closeness >= found[0].closeness - AS_CLOSE]
    if not rivals or is_about_a_fault(turn, found[0].article):
        return found
    guide = next((one for one in rivals if is_about_a_fault(turn, one.article)), None)
    if guide is None:
        return found
    return [replace(guide, score=guide.score + found[0].score), *(one for one in found[1:] if one is not guide)]


def least_for(turn: Turn, question: AskQuestion, found: list[Answer]) -> float:
    """A question of one word, with nothing before it, fits many articles."""
    is_bare = len(content_words(question.text)) <= 1 and not (turn.state.topic.article or turn.background)
    if question.article:
        return 0
    if is_bare and any(one.score >= 2 * NEAR for one in found[1:]):
        return SURE
    return GOOD_IN_A_TOPIC if turn.state.topic.article else GOOD


def best(answers: list[Answer], least: float = GOOD) -> Answer | None:
    is_clear = len(answers) < 2 or answers[1].score < RIVALS * answers[0].score
    return answers[0] if answers and answers[0].score >= least and (is_clear or not least) else None


def is_answered(turn: Turn, question: AskQuestion, least: float = GOOD) -> bool:
    return best(to_question(turn, question), least) is not None


def guide_for(turn: Turn, text: str, least: float = GOOD) -> Article | None:
    """Return the troubleshooting guide that a text is about, if it is about one."""
    answer = best(to_problem(turn, text), least)
    return answer.article if answer and is_about_a_fault(turn, answer.article) else None


def is_about_a_fault(turn: Turn, article: Article) -> bool:
    """Its steps are then alternatives, where those of a how-to are all done in order."""
    if guide_named(article.id):
        return True
    title = article.title.rpartition(": ")[2]
    if article.steps and title not in turn.matcher.titles:
        turn.matcher.titles[title] = turn.understand(title, turn.memory.now)
    read = turn.matcher.titles[title] if article.steps else []
    meanings = (meaning for one in read for meaning in (one.options if isinstance(one, Ambiguous) else (one,)))
    return any(isinstance(meaning, ReportProblem) for meaning in meanings)


def taught_for(turn: Turn, text: str) -> Match | None:
    """Return the taught answer to a text, unless the match is loose and an article is closer."""
    match = turn.memory.taught.match(turn.scope, text, turn.agent.knowledge)
    article = turn.articles.search(text) if match and match.score < PLAINLY_TAUGHT else None
    return None if match and article and article.closeness > match.closeness else match
