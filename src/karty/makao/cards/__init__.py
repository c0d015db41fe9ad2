"""The cards of Makao, and what each of them does."""
