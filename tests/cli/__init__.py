"""Tests of `noughts.cli`."""
