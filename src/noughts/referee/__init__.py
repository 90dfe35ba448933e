"""Judging bots: `check` proves a 3x3 bot unbeatable or beats it, and `match` plays games."""
