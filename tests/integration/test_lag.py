import pytest

from minutary_cli.local.service import GATEWAY
from tests.support.systems import minutary
from tests.support.waiting import wait_until
from tests.telemetry.scraping import value


@pytest.mark.parametrize("consumer", ["protocol-orchestrator", "extract-synthesizer"])
def test_a_consumer_reports_its_lag_with_no_further_acl(company, consumer):
    wait_until(lambda: value(company.services[consumer], "minutary_consumer_lag_messages") == 0)


def test_status_does_not_take_a_hidden_group_for_a_stopped_service(company):
    ended = minutary("status", environment=company.environment(GATEWAY), status=1)
    assert "GroupAuthorizationFailed" in ended.stderr
    assert "Not running" not in ended.stderr
