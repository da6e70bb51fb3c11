from channels.port import Arrival
from memory.conversations.events import Channel
from tests.support.company import Talk


async def test_a_chat_whose_agent_is_removed_goes_on_with_the_default_agent(company):
    def publish(agents):
        with company.store.writing() as memory:
            memory.agents.publish(company.tenant, f"agents: {agents}", author="test")

    publish("{default: {}, sales: {}}")
    chat = Talk(company, await company.application.assistant.open(Arrival("main", Channel.CHAT, agent="sales")))
    publish("{default: {}}")

    assert "30 days" in await chat.say("What is your returns policy?")
