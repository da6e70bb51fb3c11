"""What an account shares is not one person's to change or to take away."""

import pytest

from memory.kit.errors import Refused
from memory.privacy.self_service import SelfService
from tests.memory.identity.people import imported, on_card, sign_in, token

TEAM = ("id,name,account,product", "ana,Ana,globex,Pro Hub", "ben,Ben,globex,Pro Hub")


def values(company, *keys):
    facts = (on_card(company, lambda memory, scope: memory.facts.current(scope, "product"), key) for key in keys)
    return [fact and fact.value for fact in facts]


@pytest.mark.parametrize("who, other", [("ana", "ben"), ("ben", "ana")])
async def test_correcting_or_deleting_under_your_data_changes_nothing_for_a_teammate(company, who, other):
    imported(company, "customers", *TEAM)
    control, ticket = SelfService(company.store), (await sign_in(company, token(company, who))).line.ticket

    await control.correct(ticket, "product", "Lite Hub")
    assert values(company, who, other) == ["Lite Hub", "Pro Hub"]

    await control.delete(ticket, "field", "product")
    with pytest.raises(Refused, match="team"):
        await control.delete(ticket, "field", "product")
    assert values(company, who, other) == ["Pro Hub", "Pro Hub"]


def test_an_accounts_imported_value_is_imported_again_after_the_person_of_its_first_row_is_erased(company):
    imported(company, "customers", *TEAM)
    on_card(company, lambda memory, scope: memory.erasure.everything(scope, card=True))

    imported(company, "customers", *TEAM)

    assert values(company, "ben") == ["Pro Hub"]
