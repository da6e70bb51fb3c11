"""Logs of who saw or changed what, of language model calls, and of evaluation scores."""
