"""Requests made from an OpenAPI description, with ids that exist and awkward values mixed in."""

from collections import Counter
from urllib.parse import quote

import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis import GenerationMode

# What strategies seldom hit in a few tries, and PostgreSQL refuses where SQLite does not.
AWKWARD = {str: "a\x00b", int: 2**63}


def requests_for(description, known, examples):
    """Yield (operation, request). `known` maps the name of a parameter or field to a value that exists."""
    for found in schemathesis.openapi.from_dict(description).get_all_operations():
        operation = found.ok()
        valid = _drawn(operation.as_strategy(generation_mode=GenerationMode.POSITIVE), examples)
        for number, case in enumerate(valid):
            parts = _parts(case)
            real = _with_known(parts, known)
            yield operation.label, _request(case, real)
            if number == len(valid) - 1:
                for changed in (parts, *_awkward(real)):
                    yield operation.label, _request(case, changed)


async def server_errors(client, requests):
    """Return the faults, and how often each status was given. What deletes goes last, so that the ids hold."""
    faults, statuses = [], Counter()
    for operation, request in sorted(requests, key=lambda one: (one[1]["method"] == "DELETE", -len(one[0]))):
        try:
            status = (await client.request(**request)).status_code
        except Exception as error:
            status = 500
            request = {**request, "error": repr(error)[:200]}
        statuses[status] += 1
        if status >= 500:
            faults.append((operation, request))
    return faults, statuses


def _drawn(strategy, examples):
    cases = []

    @settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(strategy)
    def draw(case):
        cases.append(case)

    draw()
    return cases


def _parts(case):
    body = case.body if isinstance(case.body, dict | list) else None
    return {"path": dict(case.path_parameters or {}), "query": dict(case.query or {}), "body": body}


def _with_known(value, known):
    if not isinstance(value, dict):
        return value
    return {key: known[key] if key in known else _with_known(inner, known) for key, inner in value.items()}


def _awkward(value):
    """Yield copies in which one value at a time is awkward."""
    if isinstance(value, dict):
        yield from ({**value, key: odd} for key, inner in value.items() for odd in _awkward(inner))
    elif isinstance(value, list):
        yield from ([odd, *value[1:]] for inner in value[:1] for odd in _awkward(inner))
    elif value is None:
        yield from AWKWARD.values()
    elif type(value) in AWKWARD:
        yield AWKWARD[type(value)]


def _request(case, parts):
    path = case.path.format(**{name: quote(str(value), safe="") for name, value in parts["path"].items()})
    headers = {name: value for name, value in (case.headers or {}).items() if name.lower() != "authorization"}
    sendable = {name: text for name, value in headers.items() if (text := str(value).strip()).isascii()}
    query = {name: value for name, value in parts["query"].items() if value is not None}
    return {"method": case.method.upper(), "url": path, "params": query, "headers": sendable, "json": parts["body"]}
