"""Background work: the outbox's jobs, and what runs on a schedule."""
