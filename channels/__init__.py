"""Transports. They move words and proofs, and decide nothing."""
