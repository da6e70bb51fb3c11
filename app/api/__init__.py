"""The HTTP API, through which the company's other agents share this memory."""
