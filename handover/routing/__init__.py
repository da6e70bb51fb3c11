"""Which team and rep get a handover, and when they are at work."""
