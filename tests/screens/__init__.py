"""Tests of `noughts.screens`."""
