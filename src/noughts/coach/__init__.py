"""Hints, reviews and puzzles, as plain sentences that any front end can show."""
