"""Tests of `noughts.screens.browser.server`."""
