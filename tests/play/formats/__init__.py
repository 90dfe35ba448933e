"""Tests of `noughts.play.formats`."""
