"""This package ranks and grades the students, matches them to a roster, and finds copied work."""
