"""Tests of `noughts.console`."""
