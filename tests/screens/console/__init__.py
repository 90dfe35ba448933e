"""Tests of `noughts.screens.console`."""
