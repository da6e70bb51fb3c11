"""The console's pages for those who answer for the assistant."""
