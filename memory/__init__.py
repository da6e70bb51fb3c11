"""Everything known, and the rules for knowing it."""
