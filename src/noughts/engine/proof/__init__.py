"""The searches whose answers are certain. One that runs out of time gives no answer."""
