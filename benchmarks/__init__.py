"""Measurements of the code that serves users."""
