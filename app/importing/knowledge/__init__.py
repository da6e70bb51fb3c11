"""Turns files and web pages into help articles."""
