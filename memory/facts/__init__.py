"""What holds about a customer, under the policy."""
