import random

import pytest
from harness.api import Host
from runner.chip import Chip


@pytest.fixture
def chip(request):
    with Chip(getattr(request, "param", "library.elf")) as chip:
        yield chip


@pytest.fixture
def host():
    return Host()


@pytest.fixture
def rng(request):
    return random.Random(request.node.name)
