"""Each alert fires on the trouble that it is for, and not on its nearest harmless neighbour."""

import json
import re
import subprocess

import pytest
import yaml

from tests.deploy.containers import ROOT
from tests.support.manual import DOCS
from tests.support.programs import program

FILE = ROOT / "deploy/prometheus/alerts.yml"
RULES = {rule["alert"]: rule for rule in yaml.safe_load(FILE.read_text())["groups"][0]["rules"]}

UP = {f'service_info{{name="{name}"}}': "1x60" for name in ("api-gateway", "protocol-orchestrator")}
CALLS = 'outside_call_duration_seconds_count{{system="file-store",result="{}"}}'
# A sample a minute, judged at the 45th: (what fires it, what doesn't).
CASES = {
    "ServiceDown": (UP, UP | {'service_info{name="extract-synthesizer"}': "1x43 stale _ 1x10"}),
    "DependencyDown": (
        {'ready{dependency="kafka",instance="a"}': "0x60", 'ready{dependency="kafka"}': "1x60"},
        {'ready{dependency="kafka"}': "1x43 0 0 1"},
    ),
    "ConsumerStuck": (
        {'stuck{part="relays"}': "0x43 1x5", 'stuck{part="timers"}': "0x60"},
        {'stuck{part="relays"}': "0x60"},
    ),
    "OutboxStalled": (
        {"outbox_age_seconds": "0x39 0+60x10"},
        {"outbox_age_seconds": "0x43 70 130 0"},
    ),
    "TaskSlow": (
        {'oldest_unfinished_task_seconds{phase="extracting"}': "0x28 0+60x20"},
        {'oldest_unfinished_task_seconds{phase="suspended"}': "0+60x60"},
    ),
    "TaskSuspended": (
        {'unfinished_tasks{phase="suspended"}': "0x43 1x5"},
        {'unfinished_tasks{phase="queued"}': "9x60", 'unfinished_tasks{phase="suspended"}': "0x60"},
    ),
    "TasksFailing": (
        {'tasks_total{error_code="INTERNAL_ERROR"}': "0x40 1x10"},
        {'tasks_total{error_code="SOURCE_UNREADABLE"}': "0+1x60"},
    ),
    "ConsumerLag": (
        {"consumer_lag_messages": "0x30 500x20"},
        {"consumer_lag_messages": "0x40 5000x10"},
    ),
    "DeadLetters": ({"dead_letters_total": "0x10 1x50"}, {"dead_letters_total": "3x20 0x40"}),
    "OversizeMessages": (
        {"oversize_messages_total": "0x10 1x50"},
        {"oversize_messages_total": "3x60"},
    ),
    "LogLinesLost": ({"log_lines_lost_total": "0x40 9x10"}, {"log_lines_lost_total": "0x10 9x50"}),
    "OutsideCallsFailing": (
        {CALLS.format("ok"): "0+80x60", CALLS.format("DEPENDENCY_UNAVAILABLE"): "0+20x60"},
        {CALLS.format("ok"): "0+98x60", CALLS.format("DEPENDENCY_UNAVAILABLE"): "0+2x60"},
    ),
    "ApiErrors": (
        {
            'http_requests_total{status="2xx"}': "0+9x60",
            'http_requests_total{status="5xx"}': "0+1x60",
        },
        {
            'http_requests_total{status="4xx"}': "0+9x60",
            'http_requests_total{status="5xx"}': "4x60",
        },
    ),
    "JanitorLate": (
        {"janitor_last_success_timestamp_seconds": f"{-26 * 3600}x60"},
        {"janitor_last_success_timestamp_seconds": f"{-24 * 3600}x60"},
    ),
}


def case(alert, series, fires):
    count = f'count(ALERTS{{alertname="{alert}",alertstate="firing"}})'
    expected = [{"labels": "{}", "value": 1}] if fires else []
    return {
        "interval": "1m",
        "input_series": [{"series": f"minutary_{k}", "values": v} for k, v in series.items()],
        "promql_expr_test": [{"expr": count, "eval_time": "45m", "exp_samples": expected}],
    }


@pytest.mark.programs
@pytest.mark.parametrize("alert", RULES)
def test_promtool_sees_it_fire_and_stay_quiet(alert, tmp_path):
    trouble, harmless = CASES[alert.removeprefix("Minutary")]
    cases = [case(alert, trouble, fires=True), case(alert, harmless, fires=False)]
    (tmp_path / "test.yml").write_text(json.dumps({"rule_files": [str(FILE)], "tests": cases}))
    promtool("test", "rules", tmp_path / "test.yml")


@pytest.mark.programs
def test_prometheus_accepts_its_configuration():
    promtool("check", "config", FILE.with_name("prometheus.yml"))


def test_each_alert_leads_to_its_own_entry_in_the_runbook():
    assert re.findall(r"(?m)^## (\w+)$", (DOCS / "runbook.md").read_text()) == list(RULES)
    for alert, rule in RULES.items():
        assert rule["annotations"]["runbook"] == f"docs/runbook.md#{alert.lower()}"


def promtool(*arguments):
    ended = subprocess.run([program("promtool"), *arguments], capture_output=True, text=True)
    assert ended.returncode == 0, ended.stdout + ended.stderr
