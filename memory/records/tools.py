"""A call that an operator declares: an HTTP request, or a tool of an MCP server."""

import json
import re
from dataclasses import dataclass
from typing import Annotated, Self

import jmespath
from jmespath.exceptions import JMESPathError
from jmespath.functions import Functions
from pydantic import AfterValidator, Field, HttpUrl, JsonValue, TypeAdapter, ValidationError, model_validator

from memory.config.yaml_reading import Misplaced
from memory.facts.policy import Strict, Words
from memory.kit.urls import ServiceUrl

CUSTOMER = "customer"
METHODS = ("get", "post", "put", "patch", "delete")
PLACEHOLDER = re.compile(r"\{(\w+)\}")
SECRET = "{secret}"
_OUR_HEADERS = re.compile(r"host|connection|content-length|(transfer|accept)-encoding|idempotency-key|mcp-.*", re.I)
_SECRET_HEADERS = re.compile(r"authorization|api-?key|token|secret|cookie", re.I)


def _is_an_address(template: str) -> str:
    if not (parts := re.fullmatch(r"(https?://[^/?#]+)([^#]*)", template)) or re.search(r"[\s\\]", template):
        raise ValueError("give an address that begins with https://, with no space or fragment")
    if "{" in parts[1]:
        raise ValueError("a placeholder can stand in the path or the query, and not in the host")
    if SECRET in template:
        raise ValueError("a secret goes in `headers`, since addresses are written to logs")
    if re.search("[{}]", PLACEHOLDER.sub("", template)) or {".", ".."} & set(template.split("?")[0].split("/")):
        raise ValueError("a placeholder is one name in braces, as in /orders/{id}, and no part of a path is dots")
    try:
        TypeAdapter(ServiceUrl).validate_python(parts[1])
    except ValidationError as error:
        raise ValueError(error.errors()[0]["msg"].removeprefix("Value error, ")) from None
    if "@" in parts[1]:
        raise ValueError("give an address with no user name")
    return str(HttpUrl(parts[1])).rstrip("/") + parts[2]


def _is_jmespath(expression: str) -> str:
    try:
        nodes = [jmespath.compile(expression).parsed]
    except (JMESPathError, RecursionError) as error:
        raise ValueError(f"not valid JMESPath: {str(error).splitlines()[0].rstrip(':')}") from None
    for node in nodes:
        if node["type"] == "function_expression" and not hasattr(Functions, f"_func_{node['value']}"):
            raise ValueError(f"JMESPath has no function `{node['value']}`")
        nodes += [child for child in node["children"] if isinstance(child, dict)]
    return expression


Address = Annotated[str, Field(max_length=2000), AfterValidator(_is_an_address)]
JmesPath = Annotated[str, Field(max_length=4000), AfterValidator(_is_jmespath)]


class Tool(Strict):
    get: Address | None = None
    post: Address | None = None
    put: Address | None = None
    patch: Address | None = None
    delete: Address | None = None
    mcp: Address | None = None
    tool: Words | None = None
    """Its name on the MCP server, if that is another."""
    headers: dict[str, str] = Field(default={}, max_length=20)
    pick: JmesPath | None = None
    """What to take from the answer."""
    refusal: JmesPath | None = None
    """Where the answer to a refused write holds words that are fit for the customer."""
    customer_key: Words = CUSTOMER
    reads: bool = False
    safe_to_repeat: bool = False
    timeout_seconds: float = Field(default=4, gt=0, le=30)

    @model_validator(mode="after")
    def _has_one_address(self) -> Self:
        if sum(getattr(self, key) is not None for key in (*METHODS, "mcp")) != 1:
            raise ValueError(f"a tool has exactly one of: {', '.join(METHODS)}, mcp")
        if self.tool and not self.mcp:
            raise Misplaced(["tool"], "only a tool of an `mcp` server has this key")
        return self

    @model_validator(mode="after")
    def _has_fit_headers(self) -> Self:
        for name, value in self.headers.items():
            if not (re.fullmatch(r"[A-Za-z0-9_-]+", name) and re.fullmatch(r"[!-~]([ -~]*[!-~])?", value)):
                raise Misplaced(["headers", name], "a header is one line, with no accents")
            if _OUR_HEADERS.fullmatch(name):
                raise Misplaced(["headers", name], "this header is set for you")
            if PLACEHOLDER.search(value.replace(SECRET, "")):
                raise Misplaced(["headers", name], f"the only placeholder in a header is {SECRET}")
            if _SECRET_HEADERS.search(name) and SECRET not in value:
                raise Misplaced(["headers", name], f"write {SECRET} here, and the secret in TELLONCE_TOOL_SECRETS")
        return self

    @property
    def method(self) -> str:
        return next(key for key in (*METHODS, "mcp") if getattr(self, key) is not None)

    @property
    def server(self) -> str:
        """The host, with its port unless that is 443."""
        address = HttpUrl("/".join(self.url.split("?")[0].split("/")[:3]))
        return f"{address.host}:{address.port}".removesuffix(":443")

    @property
    def needs_secret(self) -> bool:
        return any(SECRET in value for value in self.headers.values())

    @property
    def url(self) -> str:
        return str(getattr(self, self.method))

    @property
    def placeholders(self) -> set[str]:
        return set(PLACEHOLDER.findall(self.url))

    @property
    def only_reads(self) -> bool:
        return self.reads or self.get is not None


@dataclass(frozen=True)
class LookUp:
    tool: str
    json: str

    @classmethod
    def of(cls, tool: str, arguments: dict[str, JsonValue]) -> "LookUp":
        return cls(tool, json.dumps(arguments, sort_keys=True))

    @property
    def arguments(self) -> dict[str, JsonValue]:
        return dict(json.loads(self.json))
