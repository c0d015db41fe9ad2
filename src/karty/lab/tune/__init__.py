"""This package implements `karty tune`, which optimises the parameters of a strategy."""
