"""Who someone is, and how that was proved."""
