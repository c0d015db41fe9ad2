"""This package implements `karty replay`: it shows a record turn by turn, as text or as JSON."""
