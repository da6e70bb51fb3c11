"""Hundreds of tests each build a product, with its routes and statements, which takes longer than the tests do."""

import re

from fastapi import APIRouter
from fastapi._compat.v2 import ModelField
from sqlalchemy import Engine, event
from sqlalchemy.engine.default import DefaultDialect


def share_between_servers():
    # The routes' patterns alone overflow the cache's usual size.
    re._MAXCACHE = 10_000
    build, built = ModelField.__post_init__, {}

    def build_once(field):
        given = field.field_info
        key = (given.annotation, repr((given.annotation, given.metadata, given._attributes_set, field.config)))
        if key in built:
            field._type_adapter = built[key]
        else:
            build(field)
            built[key] = field._type_adapter

    ModelField.__post_init__ = build_once


def share_compiled_statements():
    """SQLAlchemy keeps them for each engine, under a key that holds the engine's own dialect."""
    compiled = {}
    DefaultDialect.__eq__ = lambda one, other: type(one) is type(other)
    DefaultDialect.__hash__ = lambda dialect: hash(type(dialect))
    event.listen(Engine, "engine_connect", lambda connection: connection.execution_options(compiled_cache=compiled))


def remember_embeddings(embedder):
    """Every company is given the same articles."""
    encode, made = embedder._encode, {}

    def encode_once(tokens):
        if (key := tuple(tokens.ids)) not in made:
            made[key] = encode(tokens).mean(axis=0, keepdims=True)
        return made[key]

    embedder._encode = encode_once
    return embedder


def leave_out_unnamed_routes(test_file, monkeypatch):
    """The console and the API are built for journeys, and for tests whose file or conftest names them."""
    if "journeys" not in test_file.parts:
        beside = (file for file in (test_file, test_file.with_name("conftest.py")) if file.exists())
        text = "".join(file.read_text(encoding="utf-8") for file in beside)
        if "console" not in text:
            monkeypatch.setattr("app.server.application.console_routes", lambda application: APIRouter())
        if "api/v1" not in text:
            monkeypatch.setattr("app.server.application.add_api", lambda app, application: None)
