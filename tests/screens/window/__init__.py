"""Tests of `noughts.screens.window`."""
