"""The numbered log of each conversation."""
