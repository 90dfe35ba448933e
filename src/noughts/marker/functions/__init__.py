"""Checking a bot that can be asked for its move in any position."""
