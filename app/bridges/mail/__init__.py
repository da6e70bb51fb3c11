"""Conversations by mail: taking it in, answering it, and the links that confirm it."""
