"""One `page/`, whose messages are carried by the `server/`, or else within the `static_site/`."""
