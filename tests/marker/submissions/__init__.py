"""Tests of `noughts.marker.submissions`."""
