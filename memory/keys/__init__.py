"""The keys of the HTTP API, and what makes its writes safe to repeat."""
