"""This package simulates, compares, tunes, coaches and records play in any of karty's games."""
