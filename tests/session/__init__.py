"""Tests of `noughts.session`."""
