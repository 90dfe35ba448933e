"""Tests of what a bot can reach."""
