import pytest

from tests.app.importing.importer import Office


@pytest.fixture
def office(company, models, tmp_path):
    return Office(company, models, tmp_path)
