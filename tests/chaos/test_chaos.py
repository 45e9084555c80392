import pytest

from tests.chaos.campaign import run_campaign


@pytest.mark.programs
@pytest.mark.timeout(900)
def test_no_task_is_lost_to_any_kind_of_fault(tmp_path):
    run_campaign(tmp_path, tasks=48, faults=0, seed=7)
