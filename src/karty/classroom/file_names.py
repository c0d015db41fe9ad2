"""These constants name the files in a tournament's folder."""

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
"""The result files, which each run overwrites."""
LOCK = ".lock"
SCRATCH = ".scratch"
"""The folder that holds the entrants' copied files and working folders during a run."""
