"""Tests of finding the students in a class."""
