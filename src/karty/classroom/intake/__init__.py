"""This package turns a teaching platform's export into entrants.

A student's code is only read here, never imported. Only the teacher's `--build` command runs.
"""
