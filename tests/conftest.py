import sys

import pytest


@pytest.fixture(autouse=True)
def own_search_path(monkeypatch):
    """A `module:Class` player adds its working folder, whose files a later test must not find."""
    monkeypatch.setattr(sys, "path", sys.path.copy())
