"""Tests of `noughts.window`."""
