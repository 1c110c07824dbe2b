import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from greyling.learner.simulation.metrics import aucc, loss, wss95


def test_an_order_small_enough_to_check_by_hand():
    seen = np.array([True, False, True, False])
    assert loss(seen) == 1 / 4
    assert aucc(seen) == (0.25 + 0.5 + 0.75 + 1) / 4
    assert wss95(seen) == pytest.approx(0.95 - 3 / 4)


def test_the_papers_example_of_work_saved():
    seen = np.zeros(1114, bool)
    seen[:94] = seen[344] = seen[-5:] = True
    assert wss95(seen) == pytest.approx(0.6403, abs=1e-4)


@given(st.lists(st.booleans()).filter(lambda labels: len(set(labels)) == 2))
def test_reversing_an_order_reverses_its_loss_and_area(labels):
    seen = np.array(labels)
    assert loss(seen) + loss(seen[::-1]) == pytest.approx(1)
    assert aucc(seen) + aucc(seen[::-1]) == pytest.approx(1)
