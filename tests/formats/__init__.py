"""Tests of `noughts.formats`."""
