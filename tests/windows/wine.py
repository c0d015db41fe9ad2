"""A pytest plug-in that skips what Wine, and not Windows, cannot do. `.ci/windows` loads it."""
