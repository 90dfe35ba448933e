"""`noughts web`: a server that carries the page's messages, and lets friends play by link."""
