"""Many games side by side, so that a policy can decide for all of them in one call."""
