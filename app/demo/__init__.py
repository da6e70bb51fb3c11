"""The sample company and the pages that show it."""
