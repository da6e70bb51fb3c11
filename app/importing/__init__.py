"""Bringing in what a company already has: customers, records, past tickets and knowledge."""
