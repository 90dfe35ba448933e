"""Matches between bots: one pair, or all against all."""
