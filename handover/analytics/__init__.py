"""Figures and lists that draw on both memory and the queue."""
