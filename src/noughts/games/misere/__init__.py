"""Misère: whoever makes three in a row loses."""
