"""From a customer's words to typed commands."""
