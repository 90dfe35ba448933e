"""The browser front end: a server that holds sessions in rooms, and the page in `static/`."""
