"""From what a teaching platform exports to entrants. Nothing here runs a student's code."""
