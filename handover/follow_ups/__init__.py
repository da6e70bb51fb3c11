"""What a customer is owed after a conversation: messages, tasks and news of incidents."""
