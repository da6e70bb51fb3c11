import pytest

from tests.app.importing.importer import Importer


@pytest.fixture
def importer(company, models, tmp_path):
    return Importer(company, models, tmp_path)
