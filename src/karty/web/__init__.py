"""The table in the browser. Its public face is `karty serve`."""
