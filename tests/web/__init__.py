"""Tests of `noughts.web`."""
