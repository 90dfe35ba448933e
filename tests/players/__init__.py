"""Tests of `noughts.players`."""
