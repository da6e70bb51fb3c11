"""The assistant and its assembly."""
