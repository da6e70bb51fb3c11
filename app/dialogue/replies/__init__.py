"""Everything that the assistant says."""
