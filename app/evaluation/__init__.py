"""Plays cases, conversations in series, through the dialogue engine."""
