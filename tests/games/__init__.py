"""Tests of `noughts.games`."""
