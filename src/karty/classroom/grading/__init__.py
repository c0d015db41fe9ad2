"""What the games say about each student: standings, grades, the roster, and copied work."""
