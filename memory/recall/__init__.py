"""Finding what matters in one customer's memory."""
