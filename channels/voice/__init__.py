"""Calls, from a carrier or a browser."""
