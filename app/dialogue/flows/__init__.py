"""What the assistant does about each command."""
