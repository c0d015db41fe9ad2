"""The results as text, pages and spreadsheets: for the teacher, the class and each student."""
