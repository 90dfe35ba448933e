"""Tests of `noughts.engine`."""
