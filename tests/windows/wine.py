"""A pytest plug-in that skips what Wine, and not Windows, cannot do. `.ci/windows` loads it."""

import pytest


def pytest_collection_modifyitems(items):
    for item in items:
        if "dask" in getattr(item, "fixturenames", ()):
            item.add_marker(pytest.mark.skip("Dask's scheduler never starts under Wine 8"))
