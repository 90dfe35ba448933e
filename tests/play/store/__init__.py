"""Tests of `noughts.play.store`."""
