"""Confining a student's program: what it may read and write, and how much it may use."""
