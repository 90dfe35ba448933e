"""Tests of `noughts.coach`."""
