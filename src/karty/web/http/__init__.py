"""This package holds the HTTP routes, the WebSockets and the server that runs them."""
