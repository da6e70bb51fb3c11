"""The states that issues, steps and commitments pass through."""

from enum import StrEnum


class IssueStatus(StrEnum):
    OPEN = "open"
    RESOLVED = "resolved"
    LAPSED = "lapsed"
    """Closed because nobody mentioned it for the policy's idle time."""


class StepStatus(StrEnum):
    SUGGESTED = "suggested"
    PLANNED = "planned"
    ATTEMPTED = "attempted"
    """Done, with the outcome not told."""
    FAILED = "failed"
    WORKED = "worked"

    @property
    def tried(self) -> bool:
        return self in (StepStatus.ATTEMPTED, StepStatus.FAILED, StepStatus.WORKED)


class CommitmentStatus(StrEnum):
    OPEN = "open"
    KEPT = "kept"
    CANCELLED = "cancelled"
