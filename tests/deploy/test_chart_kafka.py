import pytest

from tests.deploy.test_chart import containers, rendered

pytestmark = pytest.mark.programs


def test_a_client_certificate_reaches_only_those_that_use_kafka():
    found = containers(rendered(kafka={"secret": "", "certificateSecret": "kafka-client"}))
    key = {"name": "kafka-client", "key": "tls.key"}
    holders = {
        name
        for name, container in found.items()
        for each in container["env"]
        if each["name"] == "MINUTARY_KAFKA_KEY"
        and key.items() <= each["valueFrom"]["secretKeyRef"].items()
    }
    assert holders == found.keys() - {"task-janitor"}
