"""The text front end: it shows state and passes on input."""
