"""Backups: one SQLite file, whichever database it was taken from or is restored to."""
