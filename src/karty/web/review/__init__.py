"""Stepping through a record, and finding its mistakes."""
