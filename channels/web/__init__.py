"""HTTP helpers that every page and socket shares."""
