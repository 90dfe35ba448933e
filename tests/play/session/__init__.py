"""Tests of `noughts.play.session`."""
