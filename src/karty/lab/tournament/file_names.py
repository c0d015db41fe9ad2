"""What a tournament's folder holds."""

DATABASE = "tournament.sqlite"
STANDINGS_CSV = "standings.csv"
STANDINGS_JSON = "standings.json"
REPORT = "report.html"
LOCK = ".lock"
SCRATCH = ".scratch"
"""The entrants' working folders, while it runs."""
