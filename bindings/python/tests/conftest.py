import pytest
import tercel


@pytest.fixture(scope="session", params=tercel.SCHEMES)
def key(request):
    return tercel.PrivateKey.generate(request.param)


@pytest.fixture(scope="session")
def falcon():
    return tercel.PrivateKey.generate()


@pytest.fixture(scope="session")
def fn_dsa():
    return tercel.PrivateKey.generate("fn-dsa-pre1-512")
