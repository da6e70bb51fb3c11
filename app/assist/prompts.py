from functools import cache

from babel import Locale
from pydantic import BaseModel

from memory.config.yaml_reading import packaged_yaml


class Instructions(BaseModel):
    suggestion: str
    guidance: str
    translation: str
    article: str


@cache
def instructions() -> Instructions:
    return packaged_yaml("app.assist", "prompts.yaml", Instructions)


def language_name(code: str) -> str:
    return str(Locale("en").languages.get(code, code))
