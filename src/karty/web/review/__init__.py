"""This package lets the page step through a record and find the mistakes in it."""
