"""This package plays many games side by side, so that one call of a policy decides in them all."""
