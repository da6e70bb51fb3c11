"""What a language model was asked and what came of it, without a word of either."""
