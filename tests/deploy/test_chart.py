"""The Helm chart as Helm renders it, and its containers as local processes."""

import json
import subprocess
from uuid import uuid4

import httpx
import pytest
import yaml

from minutary.client import Client
from minutary_cli.local.child import running_together
from minutary_cli.local.service import GATEWAY, SERVICES
from minutary_gateway.access.api_keys import new_key
from tests.deploy.containers import ROOT, Container, image_variables
from tests.deploy.kubernetes import create, running_api_server
from tests.support.meetings import MeetingFolder
from tests.support.programs import program
from tests.support.systems import clean_environment, minutary

pytestmark = pytest.mark.programs

CHART = ROOT / "deploy/helm/minutary"
EXAMPLE = ROOT / "deploy/helm/example-values.yaml"


def helm(*arguments, **values):
    command = [program("helm"), *arguments, CHART, "--values", EXAMPLE, "--values", "-"]
    return subprocess.run(command, input=json.dumps(values), capture_output=True, text=True)


def rendered(release="minutary", **values):
    ended = helm("template", release, **values)
    assert ended.returncode == 0, ended.stderr
    return list(yaml.safe_load_all(ended.stdout))


def pods(objects):
    specs = [each["spec"]["template"] for each in objects if each["kind"] in ("Deployment", "Job")]
    return {pod["spec"]["containers"][0]["name"]: pod for pod in specs}


def containers(objects):
    return {name: pod["spec"]["containers"][0] for name, pod in pods(objects).items()}


def test_helm_lint_finds_nothing():
    ended = helm("lint", "--strict", podMonitor={"enabled": True})
    assert (ended.returncode, ended.stderr) == (0, ""), ended.stdout


def test_only_the_gateway_gets_the_seal_and_the_authorities():
    found = pods(rendered(signatures={"authoritiesSecret": "our-roots", "sealSecret": "our-seal"}))
    spec = found.pop(GATEWAY)["spec"]
    (container,) = spec["containers"]
    secrets = {each["name"]: each.get("secret", {}).get("secretName") for each in spec["volumes"]}
    mounted = {each["mountPath"]: secrets[each["name"]] for each in container["volumeMounts"]}
    variables = {each["name"]: each.get("value") or each["valueFrom"] for each in container["env"]}
    files = variables["MINUTARY_SIGNATURE_AUTHORITIES"], variables["MINUTARY_SEAL_CERTIFICATE"]
    assert [mounted[each.rpartition("/")[0]] for each in files] == ["our-roots", "our-seal"]
    assert variables["MINUTARY_SEAL_PASSWORD"]["secretKeyRef"]["name"] == "our-seal"
    assert "seal" not in json.dumps(found).lower()


def test_every_service_has_probes_and_every_container_has_limits():
    found = containers(rendered())
    assert found.keys() == {*SERVICES, "migrate"}
    for container in found.values():
        assert container["resources"]["limits"].keys() == {"cpu", "memory"}
    for service in map(found.get, SERVICES):
        probes = service["livenessProbe"]["httpGet"], service["readinessProbe"]["httpGet"]
        assert [probe["path"] for probe in probes] == ["/healthz", "/readyz"]
        assert str(service["ports"][0]["containerPort"]) == image_variables()["MINUTARY_PORT"]


def test_the_service_leads_to_the_gateway_alone():
    objects = rendered()
    (selector,) = (each["spec"]["selector"] for each in objects if each["kind"] == "Service")
    labels = {name: pod["metadata"]["labels"] for name, pod in pods(objects).items()}
    assert [name for name in labels if selector.items() <= labels[name].items()] == [GATEWAY]


def test_a_container_gets_only_the_secrets_that_it_uses():
    own = {"extract-synthesizer": {"kafkaSecret": "synthesizer-kafka"}}
    secrets = {
        name: {
            each["valueFrom"]["secretKeyRef"]["name"] for each in it["env"] if "valueFrom" in each
        }
        for name, it in containers(rendered(services=own)).items()
    }
    assert secrets["extract-synthesizer"] == {"synthesizer-kafka", "minutary-s3"}
    assert secrets["task-janitor"] == {"minutary-database", "minutary-s3"}
    assert secrets["migrate"] == {"minutary-database", "minutary-kafka"}


def test_settings_arrive_as_they_were_written():
    settings = {"MINUTARY_MAX_UPLOAD_BYTES": 2147483648, "MINUTARY_ECM_TOKEN": 'a: "b" #{c}\n'}
    given = containers(rendered(settings=settings))[GATEWAY]["env"]
    for name, value in settings.items():
        assert {"name": name, "value": str(value)} in given


def test_the_longest_release_name_still_gives_valid_names():
    assert max(len(each["metadata"]["name"]) for each in rendered("a" * 53)) <= 63


@pytest.mark.parametrize("needed", ["signIn.secret", "s3.bucket", "kafka.bootstrapServers"])
def test_a_missing_value_is_refused_by_name(needed):
    ended = helm("template", "minutary", "--set", f"{needed}=")
    assert ended.returncode
    assert f"Set {needed}" in ended.stderr


@pytest.mark.slow
def test_kubernetes_takes_every_object_under_its_strictest_pod_security(tmp_path):
    restricted = {"pod-security.kubernetes.io/warn": "restricted"}
    with running_api_server(tmp_path) as cluster:
        for release in ("minutary", "a" * 53):
            metadata = {"name": release, "labels": restricted}
            namespace = {"apiVersion": "v1", "kind": "Namespace", "metadata": metadata}
            for manifest in (namespace, *rendered(release)):
                answer = create(cluster, release, manifest)
                assert (answer.status_code, answer.headers.get("Warning")) == (201, None), (
                    answer.text
                )

        misspelt = next(each for each in rendered("other") if each["kind"] == "Deployment")
        misspelt["spec"]["replicaCount"] = 2
        assert "replicaCount" in create(cluster, "minutary", misspelt).json()["message"]


@pytest.mark.slow
def test_its_commands_and_variables_make_a_protocol(kafka, database_url, seaweedfs, tmp_path):
    (key, entry), s3 = new_key("admin", ["*"]), seaweedfs.variables
    secrets = {
        "minutary-database": {"url": database_url},
        "minutary-sign-in": {"apiKeys": entry, "sessionSecret": uuid4().hex},
        "minutary-s3": {
            "accessKeyId": s3["MINUTARY_S3_ACCESS_KEY_ID"],
            "secretAccessKey": s3["MINUTARY_S3_SECRET_ACCESS_KEY"],
        },
    }
    objects = rendered(
        kafka={"bootstrapServers": kafka.bootstrap_servers, "tls": False, "secret": ""},
        s3={"bucket": s3["MINUTARY_S3_BUCKET"], "endpoint": seaweedfs.url},
        signIn={"oidc": {"issuer": ""}},
        settings={
            "MINUTARY_TOPIC_PREFIX": f"chart-{uuid4().hex[:8]}",
            "MINUTARY_FILES_PREFIX": "chart",
            "OTEL_EXPORTER_OTLP_ENDPOINT": "",
        },
    )

    def value(variable):
        source = variable.get("valueFrom", {}).get("secretKeyRef")
        return secrets[source["name"]][source["key"]] if source else variable["value"]

    found = containers(objects)
    variables = {name: {each["name"]: value(each) for each in found[name]["env"]} for name in found}
    minutary(*found["migrate"]["args"], environment=clean_environment(**variables["migrate"]))
    running = [
        Container(name, found[name]["args"], variables[name], tmp_path / f"{name}.log")
        for name in SERVICES
    ]
    gateway = running[SERVICES.index(GATEWAY)]
    with running_together(running), Client(gateway.url, key) as client:
        assert httpx.get(f"{gateway.url}/api/v2/agendas").status_code == 401
        agenda = client.upload(MeetingFolder(tmp_path / "meeting").path)
        assert client.wait(client.submit(agenda.agenda_id)).status == "COMPLETED"
