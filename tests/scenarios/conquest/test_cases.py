from pathlib import Path

import pytest

from tests.scenarios.cases import cases
from tests.scenarios.conquest.script import played


@pytest.mark.parametrize("case", list(cases(Path(__file__).parent)))
def test_rule(case):
    played(**case)
