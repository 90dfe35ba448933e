"""Tests of the built site. `make test-page` builds it, and runs these files."""
