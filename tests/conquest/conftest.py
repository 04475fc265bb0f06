import pytest

from tests.conquest.club import Conquest


@pytest.fixture
def found(api_for):
    return lambda **settings: Conquest(api_for, **settings)
