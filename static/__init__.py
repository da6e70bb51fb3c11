"""The pages, as ES modules with no build step."""
