"""Tests of `noughts.screens.browser.page`."""
