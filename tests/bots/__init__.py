"""Tests of `noughts.bots`."""
