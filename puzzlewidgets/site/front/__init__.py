"""The front page: the app, with its Python in a web worker in place of a Jupyter server."""
