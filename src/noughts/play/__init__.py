"""A person at play: `session/` is the one flow, `store/` saves it, and `formats/` shares it."""
