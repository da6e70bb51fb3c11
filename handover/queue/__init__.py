"""Conversations that wait for a person, or are with one."""
