"""The Pipecat processors that a call's audio passes through."""
