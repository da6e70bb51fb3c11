"""Files that customers and reps send."""
