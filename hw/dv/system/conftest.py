import random

import pytest
from cosim import Block, System


@pytest.fixture
def block():
    return Block()


@pytest.fixture
def system():
    with System() as system:
        yield system


@pytest.fixture
def rng(request):
    return random.Random(request.node.name)
