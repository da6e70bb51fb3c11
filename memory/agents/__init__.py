"""Each tenant's agents, what they may do, and the system that they act in."""
