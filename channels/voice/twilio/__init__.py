"""Twilio's side of a call: webhooks, TwiML and the media stream."""
