"""Proven values by search, and a timed opinion where proof is out of reach."""
