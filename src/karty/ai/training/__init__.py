"""Teaching a Makao network by self-play. Only `model` and `training` need JAX."""
