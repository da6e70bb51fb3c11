"""Redaction, erasure, export and expiry."""
