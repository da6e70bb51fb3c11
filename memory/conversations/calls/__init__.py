"""The company's phone numbers, and where each call stands."""
