"""Where the phone line meets the queue and the desk."""
