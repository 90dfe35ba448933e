"""Tests of `noughts.rules`."""
