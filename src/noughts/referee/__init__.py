"""Judging bots: the check of one, the marking of a class, and matches."""
