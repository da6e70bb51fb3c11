"""Servers differ in which parameters they take, and tell only by refusing one."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from app.dialogue.llm.client import Prompt
from memory.audit.llm_calls import Purpose
from memory.config.llm_connections import Effort

Format = Literal["narrow_schema", "json_schema", "json_object", "text"]
SIMPLER: dict[Format, Format] = {"narrow_schema": "json_schema", "json_schema": "json_object", "json_object": "text"}

READING_TOKENS = 1000
WRITING_TOKENS = 2000
# A reasoning model's hidden tokens come out of the same limit as its answer.
HIDDEN_TOKENS: dict[Effort | None, int] = {
    "none": 0,
    "minimal": 2000,
    "low": 4000,
    None: 8000,
    "medium": 8000,
    "high": 16_000,
    "xhigh": 25_000,
    "max": 25_000,
}
# Models differ in what they call their least effort, and without one they take a slow default.
_NEXT_EFFORT: dict[Effort | None, Effort] = {"none": "minimal", "minimal": "low", "max": "xhigh", "xhigh": "high"}


@dataclass(frozen=True)
class Parameters:
    effort: Effort | None
    reasons: bool
    refused: frozenset[str] = frozenset()

    def limit(self, prompt: Prompt) -> int:
        answer = READING_TOKENS if prompt.purpose is Purpose.READING else WRITING_TOKENS
        return answer + (HIDDEN_TOKENS[self.effort] if self.reasons else 0)

    def of(self, prompt: Prompt) -> dict[str, Any]:
        wanted: dict[str, Any] = {"stream_options": {"include_usage": True}}
        if self.effort:
            wanted["reasoning_effort"] = self.effort
        if not self.reasons:
            wanted["temperature"] = 0
        # Ollama documents only the older name, and OpenAI's reasoning models take only the newer.
        names = ("max_completion_tokens", "max_tokens") if self.effort else ("max_tokens", "max_completion_tokens")
        if name := next((name for name in names if name not in self.refused), None):
            wanted[name] = self.limit(prompt)
        return {name: value for name, value in wanted.items() if name not in self.refused}

    def after(self, complaint: str, prompt: Prompt) -> "Parameters | None":
        """Return the next to try, if the complaint names one of these."""
        complaint = complaint.replace("reasoning.effort", "reasoning_effort")
        match next((name for name in self.of(prompt) if name in complaint), None):
            case None:
                return None
            case "reasoning_effort":
                return replace(self, effort=_NEXT_EFFORT.get(self.effort))
            case "max_tokens" if "max_completion_tokens" in complaint:
                return replace(self, refused=self.refused | {"max_tokens"}, reasons=True)
            case name:
                return replace(self, refused=self.refused | {name})


def response_format(form: Format, prompt: Prompt) -> dict[str, Any]:
    if form in ("narrow_schema", "json_schema"):
        schema = (form == "narrow_schema" and prompt.narrow) or prompt.schema
        named = {"name": prompt.purpose, "strict": True, "schema": dict(schema)}
        return {"response_format": {"type": "json_schema", "json_schema": named}}
    return {"response_format": {"type": form}} if form == "json_object" else {}
