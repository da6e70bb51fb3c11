"""Who may come in: staff invitations, second factors, the widget's origins and API keys."""
