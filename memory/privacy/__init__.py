"""Erasure, export, expiry and data subject requests."""
