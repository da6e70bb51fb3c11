"""Mail threads, and what they hold back from a customer's memory until a link is pressed."""
