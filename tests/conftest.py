"""ONLY picks among the jobs that platforms/matrix.py lists: patterns of their whole names."""

import os
import re

import pytest


def pytest_collection_modifyitems(items):
    patterns = os.environ.get("ONLY", "").split()
    jobs = {item: item.callspec.id for item in items if "job" in getattr(item, "fixturenames", ())}
    if patterns and jobs:
        items[:] = [
            item for item, name in jobs.items() if any(re.fullmatch(p, name) for p in patterns)
        ]
        if not items:
            raise pytest.UsageError(f"no such job; there are: {' '.join(jobs.values())}")
