"""Tests of `noughts.screens.cli`."""
