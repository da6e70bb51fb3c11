import pytest

from app.server.application import create_app
from tests.app.api.test_access import ids  # noqa: F401
from tests.support.generated import requests_for, server_errors


# PostgreSQL refuses every value that SQLite does, and more.
@pytest.mark.postgresql_only
async def test_no_request_made_from_the_description_meets_a_server_error(company, api, ids):  # noqa: F811
    api.base_url = "http://localhost"
    requests = list(requests_for(create_app(company.application).openapi(), ids | {"other": "cy"}, examples=3))

    faults, statuses = await server_errors(api, requests)

    assert faults == []
    assert sum(count for status, count in statuses.items() if status < 300) > len({name for name, _ in requests})
