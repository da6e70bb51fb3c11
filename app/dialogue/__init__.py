"""One dialogue engine for every channel."""
