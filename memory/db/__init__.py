"""The database, its migrations and the outbox."""
