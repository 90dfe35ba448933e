"""Outside bots: running them, checking them and matching them."""
