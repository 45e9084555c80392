"""Every panel's query, put to a real Prometheus and a real Jaeger that have watched a real run."""

import json
import math
import re
from string import Template
from types import SimpleNamespace

import pytest
import yaml

from minutary.events import Envelope, Topic
from minutary_cli.sandbox.sandbox import Sandbox
from tests.deploy.containers import ROOT
from tests.deploy.monitors import Jaeger, Prometheus
from tests.support.meetings import MeetingFolder
from tests.support.servers import fresh_database
from tests.support.systems import running_on_kafka
from tests.support.waiting import wait_until
from tests.telemetry.collectors import PROMPTLY

pytestmark = pytest.mark.programs

GRAFANA = ROOT / "deploy/grafana"
DASHBOARDS = {file.stem: json.loads(file.read_text()) for file in GRAFANA.glob("dashboards/*")}
PANELS = {panel["title"]: panel for board in DASHBOARDS.values() for panel in board["panels"]}
WINDOWS = dict.fromkeys(("__rate_interval", "__interval", "__range"), "10m")


def titles(source):
    return [title for title, panel in PANELS.items() if panel["datasource"]["type"] == source]


@pytest.fixture(scope="module")
def run(tmp_path_factory, kafka, postgres):
    folder = tmp_path_factory.mktemp("watched")
    meeting = MeetingFolder(folder / "meeting")
    with (
        Jaeger(folder) as jaeger,
        Sandbox(meeting.path, folder / "ecm") as sandbox,
        fresh_database(postgres.url) as url,
        running_on_kafka(
            folder,
            kafka,
            url,
            MINUTARY_RETRY_SECONDS=0.1,
            **sandbox.variables | jaeger.variables | PROMPTLY,
        ) as system,
        Prometheus(folder, system.services) as prometheus,
    ):
        wait_until(lambda: len(prometheus.query("minutary_service_info")) == 4)
        client = system.client
        sandbox.agenda_service.set(fail_next=1)
        made = client.wait(client.submit(sandbox.agenda_id))
        meeting.write_draft("2", b"No Word file.")
        failed = client.wait(client.submit(sandbox.agenda_id))
        system.publish(Envelope(Topic.PROTOCOL_REQUESTS, None, {}, b"not an event"))
        wait_until(lambda: prometheus.query("minutary_dead_letters_total > 0"))
        wait_until(lambda: prometheus.query("increase(minutary_http_requests_total[10m]) > 0"))
        wait_until(lambda: prometheus.query("increase(minutary_tasks_total[10m]) > 0"))
        yield SimpleNamespace(prometheus=prometheus, jaeger=jaeger, made=made, failed=failed)


@pytest.mark.parametrize("title", titles("prometheus"))
def test_a_metrics_panel_has_numbers_and_the_labels_of_its_legend(run, title):
    def numbers(expression):
        found = run.prometheus.query(Template(expression).substitute(WINDOWS))
        return [each for each in found if math.isfinite(float(each["value"][1]))]

    for target in PANELS[title]["targets"]:
        wait_until(lambda target=target: numbers(target["expr"]), timeout=20)
        labels = {label for each in numbers(target["expr"]) for label in each["metric"]}
        assert set(re.findall(r"{{(\w+)}}", target.get("legendFormat", ""))) <= labels


def test_the_dots_on_a_graph_name_traces_as_the_data_source_expects(run):
    sources = yaml.safe_load((GRAFANA / "provisioning/datasources/minutary.yml").read_text())
    (link,) = sources["datasources"][0]["jsonData"]["exemplarTraceIdDestinations"]
    assert link["url"].startswith(f"/d/{DASHBOARDS['task']['uid']}?var-trace=")
    expression = Template(PANELS["Task duration"]["targets"][0]["expr"]).substitute(WINDOWS)
    series = run.prometheus.ask("/api/v1/query_exemplars", query=expression)
    named = {dot["labels"][link["name"]] for each in series for dot in each["exemplars"]}
    assert named == {run.made.trace_id, run.failed.trace_id}


@pytest.mark.parametrize("title", titles("jaeger"))
def test_a_traces_panel_finds_the_right_tasks(run, title):
    made, failed = run.made.trace_id, run.failed.trace_id
    expected = {
        "This task": {made},
        "Failed tasks": {failed},
        "Slow tasks": {made, failed},
        "Trace": {made},
    }
    (target,) = PANELS[title]["targets"]
    typed = {"task": run.made.task_id, "trace": made, "slow": "1ms"}
    assert typed.keys() <= {each["name"] for each in DASHBOARDS["task"]["templating"]["list"]}
    asked = {name: Template(str(value)).substitute(typed) for name, value in target.items()}
    if "tags" in asked:  # Grafana takes them in logfmt, and sends them as JSON.
        asked["tags"] = json.dumps(dict(tag.split("=") for tag in asked["tags"].split()))
    path = f"/api/traces/{asked['query']}" if "query" in asked else "/api/traces"
    wait_until(
        lambda: {trace["traceID"] for trace in run.jaeger.ask(path, **asked)} == expected[title], 20
    )


def test_the_rules_raise_the_one_alert_that_the_run_deserves(run):
    def alerts():
        return {
            each["metric"]["alertname"]
            for each in run.prometheus.query("ALERTS{alertstate='firing'}")
        }

    wait_until(alerts)
    assert alerts() == {"MinutaryDeadLetters"}


def test_the_rules_read_only_metrics_that_exist(run):
    used = set(re.findall(r"minutary_\w+", (ROOT / "deploy/prometheus/alerts.yml").read_text()))
    assert used <= set(run.prometheus.ask("/api/v1/label/__name__/values"))
