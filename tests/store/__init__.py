"""Tests of `noughts.store`."""
