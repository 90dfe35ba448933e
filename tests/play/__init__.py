"""Tests of `noughts.play`."""
