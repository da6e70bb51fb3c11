"""Proof that something happened, which outlives its erasure and holds none of it."""
