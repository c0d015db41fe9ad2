"""Routes, sockets and the server that runs them."""
