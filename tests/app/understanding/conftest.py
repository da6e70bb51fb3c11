from datetime import date

import pytest

from app.dialogue.commands import Situation
from memory.facts.policy import default_policy

WEDNESDAY = date(2027, 3, 3)


@pytest.fixture(scope="session")
def understanding(models):
    return models.understanding


@pytest.fixture(scope="session")
def read(understanding):
    default = default_policy()

    def read(text, policy=default, **situation):
        return understanding.read(text, Situation(policy, WEDNESDAY, **situation))

    return read
