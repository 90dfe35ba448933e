"""Tests of `noughts.screens.browser`."""
