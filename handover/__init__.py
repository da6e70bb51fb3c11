"""From the assistant to a person: the queue, the brief and the desk."""
