"""Tests of `noughts.marker`."""
