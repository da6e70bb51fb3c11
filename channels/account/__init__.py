"""The page on which a verified customer sees and controls what is remembered."""
