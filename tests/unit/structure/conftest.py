import os
import shutil
from pathlib import Path

import pytest


@pytest.fixture
def core(tmp_path):
    """A copy of lib/ to change."""
    return shutil.copytree("lib", tmp_path / "lib")


@pytest.fixture
def library():
    return Path(os.environ["BUILD"], "c/libtercel.a")
