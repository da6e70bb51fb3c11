"""The assistant's first words. A customer who returns is met with what they left open."""

from app.dialogue.flows import incidents
from app.dialogue.flows.actions import left_unfinished
from app.dialogue.flows.social import form_of_address
from app.dialogue.replies.catalogue import Catalogue
from app.dialogue.state import Awaiting, Question, State
from app.dialogue.text.own_words import words_within
from handover.store import Memory
from memory.conversations.events import Channel
from memory.identity.visits import Visit
from memory.kit.ids import MessageId, new_id
from memory.kit.words import shortened

QUOTED_CHARS = 120


def greet(memory: Memory, visit: Visit, words: Catalogue) -> None:
    name, source = form_of_address(memory, visit.scope, aloud=visit.channel is Channel.PHONE) or ("", None)
    company, agent = memory.tenants.describe(visit.scope).name, memory.agents.current(visit.scope).agent(visit.agent)
    greeting = agent.greeting.get(words.language) if isinstance(agent.greeting, dict) else agent.greeting
    news = incidents.news_on_arrival(memory, visit, words)
    left_open = _left_open(memory, visit, words) if visit.channel in (Channel.CHAT, Channel.PHONE) and not news else {}
    parts = (
        words.line("hello_by_name" if name else "hello", visit.channel, name=name),
        words.line("i_am_named" if agent.name else "i_am", visit.channel, name=agent.name, company=company),
        *news.values(),
        *(left_open.values() or [greeting or words.line("how_can_i_help", visit.channel)]),
    )
    sources = [*filter(None, [source]), *news, *left_open]
    memory.log.reply(visit, MessageId(new_id("msg")), " ".join(parts), to=None, sources=sources)


def _left_open(memory: Memory, visit: Visit, words: Catalogue) -> dict[str, str]:
    """Return what to say of it, by its source. They may be here about something else, so no answer is insisted on."""
    request = next(iter(left_unfinished(memory, visit)), None)
    if request and (said := memory.log.message(visit.scope, request.message)):
        awaiting = Awaiting(question=Question.UNFINISHED, request=request, put=False)
        source, key, text = request.message, "back_to_request", words_within(said.text, request.span)
    elif issues := memory.issues.open_problems(visit.scope):
        awaiting = Awaiting(question=Question.WHICH_ISSUE, about=[issue.id for issue in issues], put=False)
        source, key, text = issues[0].id, "back_to_issue", issues[0].title
    else:
        return {}
    memory.visits.save_state(visit, State(awaiting=awaiting).saved())
    return {source: words.line(key, visit.channel, text=shortened(text, QUOTED_CHARS).rstrip(".!"))}
