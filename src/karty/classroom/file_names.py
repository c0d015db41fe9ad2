"""What a tournament's folder holds."""

DATABASE = "tournament.sqlite"
STANDINGS_CSV = "standings.csv"
STANDINGS_JSON = "standings.json"
REPORT = "report.html"
CLASS_RANKING = "ranking.html"
COPIES = "copies.html"
WORKSHEET = "worksheet.csv"
FEEDBACK = "feedback.zip"
NEW_IN_FORMAT_2 = (CLASS_RANKING, COPIES, WORKSHEET, FEEDBACK)
RESULTS = (STANDINGS_CSV, STANDINGS_JSON, REPORT, *NEW_IN_FORMAT_2)
"""Each run writes these anew."""
LOCK = ".lock"
SCRATCH = ".scratch"
"""The snapshot of the entrants' files, and their working folders, while it runs."""
