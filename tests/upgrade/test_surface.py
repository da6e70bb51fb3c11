"""What the manual of version 0.1.0 showed is still there, from the console to the metrics. See 0.1.0/README.md."""

import json
import lzma
from pathlib import Path

import httpx
import pytest
import typer
from fastapi.routing import iter_route_contexts

from app.cli import command_line
from app.evaluation.cases import CaseFile
from app.server.application import create_app
from app.settings import Settings
from memory.config.yaml_reading import parse_yaml

OLD = json.loads(lzma.decompress((Path(__file__).parent / "0.1.0/surface.json.xz").read_bytes()))


def fields(document, node, path=""):
    """Yield the path of each field and parameter under a node of an OpenAPI document, and "!" after a required one."""
    if isinstance(node, list):
        for one in node:
            yield from fields(document, one, path)
    elif isinstance(node, dict) and "$ref" in node:
        if path.count(".") < 6:
            yield from fields(document, document["components"]["schemas"][node["$ref"].rpartition("/")[2]], path)
    elif isinstance(node, dict) and "in" in node:
        yield from {f"{path}.{node['name']}", f"{path}.{node['name']}" + "!" * node["required"]}
    elif isinstance(node, dict):
        for name, inner in node.get("properties", {}).items():
            yield from {f"{path}.{name}", f"{path}.{name}" + "!" * (name in node.get("required", ()))}
            yield from fields(document, inner, f"{path}.{name}")
        yield from fields(document, [inner for key, inner in node.items() if key != "properties"], path)


def fields_of_api(document, *parts):
    operations = ((path, *one) for path in OLD["openapi"]["paths"] for one in document["paths"][path].items())
    return {
        field
        for path, method, operation in operations
        if method in OLD["openapi"]["paths"][path]
        for field in fields(document, [operation.get(part) for part in parts], f"{method} {path} ")
    }


@pytest.mark.sqlite_only
async def test_its_routes_and_metrics_and_the_fields_of_its_api(new_company):
    mail = {"imap_host": "127.0.0.1", "smtp_host": "127.0.0.1", "smtp_from": "support@example.com"}
    application = new_company(settings={"public_url": "https://help.example.com", **mail}).application
    app = create_app(application)

    routes = {
        f"{method} {route.path or route.original_route.path}"
        for route in iter_route_contexts(app.routes)
        for method in getattr(route, "methods", None) or ["WS"]
    }
    assert set(OLD["routes"]) <= routes
    async with httpx.AsyncClient(transport=httpx.ASGITransport(app)) as site:
        assert (await site.get("https://help.example.com/static/widget/embed.js")).status_code == 200
    then, now = (fields_of_api(one, "parameters", "requestBody") for one in (OLD["openapi"], app.openapi()))
    assert "put /api/v1/customers/{customer} .name" in then
    assert {field for field in then - now if not field.endswith("!")} == set()
    # A field may be required only within something that is new itself.
    within_the_old = (field for field in now - then if field.count(".") == 1 or field.rpartition(".")[0] in then)
    assert {field for field in within_the_old if field.endswith("!")} == set()
    assert fields_of_api(OLD["openapi"], "responses") <= fields_of_api(app.openapi(), "responses")
    assert OLD["metrics"].keys() <= {metric.name for metric in application.metrics.registry.collect()}


def test_its_commands_and_settings():
    root = typer.main.get_command(command_line())
    for words, old_options in OLD["commands"].items():
        command = root
        for word in words.split():
            command = command.commands[word]
        options = {name for one in command.params for name in (*one.opts, *one.secondary_opts) if name[0] == "-"}
        arguments = [one for one in command.params if one.param_type_name == "argument"]
        assert {name for name in old_options if name[0] == "-"} <= options, words
        assert sum(name[0] == "<" for name in old_options) <= len(arguments), words
    assert set(OLD["settings"]) <= Settings.model_fields.keys()


@pytest.mark.sqlite_only
def test_its_yaml_files(company):
    with company.store.writing() as memory:
        for kind, files in {"agents": memory.agents, "teams": memory.teams, "policy": memory.policies}.items():
            for text in OLD["yaml"][kind]:
                files.publish(company.tenant, text, author="test")
                assert files.text(company.tenant) == text


def test_its_case_file():
    [text] = OLD["yaml"]["cases"]

    assert [case.name for case in parse_yaml(text, CaseFile, "cases.yaml").cases] == ["the timer is not advised twice"]
