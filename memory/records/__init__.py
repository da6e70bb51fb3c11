"""The company's system of record."""
