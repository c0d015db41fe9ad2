"""What stands behind `karty replay`: a record as turns, shown as text or as JSON."""
