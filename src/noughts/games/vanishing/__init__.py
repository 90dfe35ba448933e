"""Vanishing: three marks each, so that a fourth takes the oldest away."""
