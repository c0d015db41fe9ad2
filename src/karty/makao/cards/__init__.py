"""This package holds the cards of Makao. Each card knows what it does and where it fits."""
