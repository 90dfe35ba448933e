"""The desktop front end, in Qt: it shows state and passes on input."""
