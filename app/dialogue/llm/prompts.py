"""The instructions, as they are kept in prompts.yaml."""

from pydantic import BaseModel

from memory.config.yaml_reading import packaged_yaml


class Instructions(BaseModel):
    wording: str
    translation: str
    summary: str


def load_instructions() -> Instructions:
    return packaged_yaml("app.dialogue.llm", "prompts.yaml", Instructions)
