"""A company's configuration: its YAML files, their drafts and versions, and its language model."""
