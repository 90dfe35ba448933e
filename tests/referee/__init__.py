"""Tests of `noughts.referee`."""
