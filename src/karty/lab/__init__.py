"""Simulation, statistics, records and tournaments, for any game of the catalogue."""
