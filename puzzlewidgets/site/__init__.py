"""A static site that runs the app and the lessons in the browser, with no server."""
