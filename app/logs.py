"""Log lines, which hold ids and never a customer's words."""

import sys
import traceback

import structlog
from structlog.typing import EventDict


def configure_logs() -> None:
    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="iso"),
            _without_exception_text,
            structlog.processors.JSONRenderer(),
        ],
        logger_factory=lambda *_: structlog.PrintLogger(sys.stderr),
    )


def _without_exception_text(_logger: object, _name: str, event: EventDict) -> EventDict:
    """An exception's message can quote its input, so only its kind and its place are kept."""
    if event.pop("exc_info", None) and (error := sys.exception()):
        event["error"] = type(error).__name__
        event["at"] = [f"{frame.filename}:{frame.lineno}" for frame in traceback.extract_tb(error.__traceback__)][-8:]
    return event
