import re

import httpx
import pytest
from fastapi import FastAPI
from fastapi.routing import iter_route_contexts

from app.server.application import create_app
from tests.app.server.test_every_route import fill, url  # noqa: F401
from tests.support.generated import requests_for, server_errors

# These would end the session that the run uses, or be sent to a made-up address.
LEFT_OUT = re.compile(r"DELETE .*/session|POST .*/knowledge/site|PUT .*/(helpdesks/\{name\}|model)")


def description_of_staff_routes(app):
    """The product publishes none, since these routes are its own pages' alone."""
    described = FastAPI()
    for route in iter_route_contexts(app.routes):
        for method in route.methods or ():
            if re.match("/(console|desk)/api/", route.path) and not LEFT_OUT.fullmatch(f"{method} {route.path}"):
                described.add_api_route(route.path, route.endpoint, methods=[method], response_model=None)
    return described.openapi()


@pytest.mark.postgresql_only
async def test_no_request_made_from_the_staff_routes_description_meets_a_server_error(company, url):  # noqa: F811
    ids, admin, _ = await fill(company, url)
    app = create_app(company.application)
    requests = list(requests_for(description_of_staff_routes(app), ids, examples=1))

    signed_in = {"base_url": "http://test", "headers": {"cookie": f"tellonce_desk={admin}"}}
    async with httpx.AsyncClient(transport=httpx.ASGITransport(app), **signed_in) as client:
        faults, statuses = await server_errors(client, requests)

    assert faults == []
    assert statuses[200] > len({name for name, _ in requests}) / 2 > statuses[401]
