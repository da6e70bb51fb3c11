"""Small tools that every package uses: the clock, errors, ids, HTTP clients and model files."""
